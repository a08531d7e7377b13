// Texts to try. The places and events in them are made up.

const BRIDGE = `The old harbour bridge will reopen on Friday after two years of repairs. The work cost the city 14 million euros.

Engineers replaced all the steel cables and widened the path for cyclists. Trucks will be allowed to cross at night.

Shop owners on the north bank say that they lost a third of their customers during the closure. Many of them plan to stay open late this weekend.

A brass band will lead the first walk across at noon.`;

export const EXAMPLES = [
  {
    name: "Reworded",
    texts: [
      "The city will open a new public library near the river next spring.",
      "Next spring, the city is opening a new public library by the river.",
    ],
  },
  {
    name: "Contradicted",
    texts: [
      "The council approved a budget of $2 million for the new school.",
      "The council did not approve a budget of $3 million for the new school.",
    ],
  },
  {
    name: "中文",
    texts: ["因为下大雨，明天的足球比赛取消了。", "明天的足球比赛由于大雨被取消。"],
  },
  {
    name: "Русский",
    texts: ["Из-за сильного снегопада аэропорт отменил все утренние рейсы.", "Все утренние рейсы в аэропорту отменены из-за сильного снегопада."],
  },
  {
    name: "Rewritten article",
    texts: [
      BRIDGE,
      `After two years of repairs, the old harbour bridge opens again on Friday. The city paid 17 million euros for the work.

Shopkeepers on the north bank say the closure cost them a third of their customers. Many plan to stay open late this weekend.

The ferry company has yet to comment.

All the steel cables were replaced by engineers, and the path for cyclists was widened. Trucks will not be allowed to cross at night.`,
    ],
  },
  {
    name: "中文文章",
    texts: [
      `市图书馆新馆将于下周一正式开放。新馆共有六层，藏书80万册。

读者可以用手机预约座位，也可以在自助机上借书和还书。儿童阅览室设在一楼，周末有免费的故事会。

馆长说，老馆明年将改建成博物馆。`,
      `下周一，市图书馆的新馆正式对外开放。新馆一共六层，有90万册藏书。

据馆长介绍，老馆将在明年改建为博物馆。附近的停车场还在施工。

读者能通过手机预约座位，借书、还书都可以在自助机上完成。一楼是儿童阅览室，每逢周末举办免费故事会。`,
    ],
  },
  {
    name: "English → русский",
    texts: [
      BRIDGE,
      `Старый портовый мост снова откроется в пятницу после двух лет ремонта. Работы обошлись городу в 14 миллионов евро.

Инженеры заменили все стальные тросы и расширили дорожку для велосипедистов. Грузовикам разрешат проезжать ночью.

Владельцы магазинов на северном берегу говорят, что за время закрытия потеряли треть покупателей. Многие из них планируют работать допоздна в эти выходные.`,
    ],
  },
];
