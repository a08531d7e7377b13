"""Invented news for the article tests. The three `story` texts translate one another."""

# A paragraph is one line, as it would be pasted.
# ruff: noqa: E501

from dataclasses import dataclass


@dataclass(frozen=True)
class Desk:
    story: str
    rewrite: str  # reworded, reordered, merged and split, under a new headline
    report: str  # the same event, told independently
    other_event: str  # the same people and place
    unrelated: str
    furniture: str  # a web page with a place for the text


ENGLISH = Desk(
    story="""Norvik closes harbour bridge after cracks are found

The city of Norvik closed its harbour bridge on Tuesday after engineers found deep cracks in two of its steel supports. The damage was discovered during a routine inspection on Monday night. About 40,000 vehicles cross the bridge every day.

Mayor Helena Brandt said that repairs would take at least six months and cost 18 million euros. She apologised to residents, but said that safety had to come first. Free ferries will run between the two banks every 15 minutes. Lorries will have to use the northern tunnel, which adds half an hour to the journey.

Shop owners in the old town fear that they will lose customers before the summer season. The opposition has demanded an independent inquiry into how the bridge was maintained. The bridge was opened in 1968 and was last renovated twenty years ago.""",
    rewrite="""Half a year without a crossing

Serious fractures in a pair of steel pillars forced Norvik to shut the bridge over its harbour on Tuesday. Inspectors spotted the problem late on Monday while carrying out regular checks.

Fixing it will need half a year or more, according to the mayor, Helena Brandt. The bill will come to €18m. She told locals she was sorry, though she insisted that keeping people safe was the priority.

Built in 1968, the structure had its most recent overhaul two decades ago, and it carries some 40,000 cars and trucks daily. Trucks are being sent through the tunnel to the north, a detour of thirty minutes. Boats will link the shores four times an hour at no charge. Opposition politicians want outside experts to investigate the bridge's upkeep.""",
    report="""Commuters stranded as Norvik bridge shuts

Queues stretched for five kilometres through Norvik on Tuesday morning as drivers learned that the harbour bridge had been sealed off overnight. Police turned cars back at both ends, and many people gave up and walked.

"I left home at six and I am still not at work," said Tomas Lind, a nurse at the city hospital. Schools on the south bank started two hours late.

Officials blame cracked steel under the roadway. Mayor Helena Brandt, who visited the site at dawn, would not promise a reopening before the autumn. Rust caused by road salt is the likeliest cause, according to a professor of engineering at the local university, who warned that other bridges of the same age may be at risk. The transport ministry is sending its own specialists on Thursday.""",
    other_event="""Norvik opens new library by the harbour

Mayor Helena Brandt opened Norvik's new central library on Saturday, three years after building began. The glass and timber building stands on the site of a former fish market and holds 300,000 books.

Brandt told residents that the library would be a living room for the whole city. It has a concert hall, a roof garden and a workshop where children can learn to program. The project cost 52 million euros, slightly less than planned.

The opposition welcomed the opening but criticised the closure of two small branches in the suburbs. More than 9,000 people visited on the first day.""",
    unrelated="""How to keep a sourdough starter alive

A starter is nothing more than flour and water in which wild yeast has settled. Feed it once a day if it lives on the kitchen counter, or once a week if you keep it in the fridge. Rye flour makes it livelier than white flour does.

A grey liquid on top only means that it is hungry. Pour that off, throw away half, and stir in fresh flour. Pink streaks are another matter, and you should start again. When a spoonful floats in water, it is ready for baking.""",
    furniture="Front page\nWorld\nCulture\nLog in\n\n{}\n\nFollow us for daily updates.\nTerms of use and privacy policy",
)

RUSSIAN = Desk(
    story="""В Норвике из-за трещин закрыли мост через гавань

Власти Норвика во вторник закрыли мост через гавань, после того как инженеры нашли глубокие трещины в двух его стальных опорах. Повреждения обнаружили в понедельник ночью во время планового осмотра. Каждый день по мосту проезжает около 40 тысяч машин.

Мэр Хелена Брандт заявила, что ремонт займёт не меньше шести месяцев и обойдётся в 18 миллионов евро. Она извинилась перед жителями, но сказала, что безопасность важнее всего. Между берегами каждые 15 минут будут ходить бесплатные паромы. Грузовикам придётся ехать через северный тоннель, что удлинит путь на полчаса.

Владельцы магазинов в старом городе боятся потерять покупателей перед летним сезоном. Оппозиция потребовала независимого расследования того, как обслуживался мост. Мост открыли в 1968 году, а в последний раз ремонтировали двадцать лет назад.""",
    rewrite="""Полгода без переправы

Серьёзные разломы в паре опор из стали вынудили Норвик перекрыть во вторник движение по портовому мосту. Дефект заметили в ночь на вторник при обычной проверке.

По словам главы города Хелены Брандт, на восстановление уйдёт минимум полгода. Работы будут стоить 18 млн евро. Градоначальница попросила у горожан прощения, подчеркнув, что на первом месте стоит безопасность.

Сооружение 1968 года постройки не обновляли уже два десятилетия, хотя ежедневно им пользуются примерно 40 000 автомобилей. Фуры направят в объезд по тоннелю на севере, и дорога станет на тридцать минут дольше. Людей станут бесплатно перевозить на паромах с интервалом в 15 минут. Оппозиционеры настаивают, чтобы содержание моста проверили сторонние эксперты.""",
    report="""Норвик встал в пробках из-за закрытия моста

Утром во вторник очереди из машин растянулись в Норвике на пять километров: водители узнали, что мост через гавань ночью перекрыли. Полиция разворачивала автомобили на обоих въездах, и многие пошли пешком.

«Я выехал из дома в шесть и до сих пор не на работе», — рассказал медбрат городской больницы Томас Линд. Уроки в школах на южном берегу начались на два часа позже.

Чиновники ссылаются на треснувшую сталь под полотном. Мэр Хелена Брандт, приехавшая на место на рассвете, не стала обещать, что мост откроют до осени. Профессор местного университета считает вероятной причиной ржавчину от дорожной соли и предупреждает, что под угрозой и другие мосты того же возраста. В четверг министерство транспорта пришлёт своих специалистов.""",
    other_event="""В Норвике у гавани открылась новая библиотека

Мэр Хелена Брандт в субботу открыла новую центральную библиотеку Норвика, которую строили три года. Здание из стекла и дерева стоит на месте бывшего рыбного рынка и вмещает 300 тысяч книг.

Брандт сказала жителям, что библиотека станет гостиной для всего города. В ней есть концертный зал, сад на крыше и мастерская, где детей учат программировать. Проект обошёлся в 52 миллиона евро, чуть дешевле, чем планировали.

Оппозиция приветствовала открытие, но раскритиковала закрытие двух маленьких филиалов в пригородах. В первый день пришло больше 9 тысяч человек.""",
    unrelated="""Почему кошки так много спят

Взрослая кошка проводит во сне до шестнадцати часов в сутки. Эта привычка досталась ей от диких предков, которые берегли силы для короткой охоты. Большую часть времени зверь лишь дремлет и слышит всё вокруг.

Котята и пожилые животные отдыхают ещё дольше. Беспокоиться стоит, только если питомец вдруг перестал играть и отказывается от еды. Тогда его лучше показать ветеринару.""",
    furniture="Лента\nВ мире\nКультура\nВойти\n\n{}\n\nЧитайте нас каждый день.\nПравила использования материалов",
)

CHINESE = Desk(
    story="""诺维克港口大桥因发现裂缝而关闭

工程师在诺维克市港口大桥的两根钢支柱上发现了很深的裂缝，该市于周二关闭了这座大桥。损坏是在周一夜间的例行检查中发现的。每天约有4万辆车通过这座大桥。

市长海伦娜·勃兰特表示，维修至少需要六个月，耗资1800万欧元。她向居民道歉，但表示安全必须放在第一位。两岸之间每15分钟将有一班免费渡轮。卡车必须改走北部隧道，行程将因此增加半小时。

老城区的店主担心在夏季到来之前失去顾客。反对派要求对大桥的养护情况进行独立调查。这座大桥于1968年开通，上一次翻修是在二十年前。""",
    rewrite="""半年无桥可走

由于两处钢制桥墩出现严重开裂，诺维克星期二被迫封闭了跨港大桥。检修人员星期一深夜做常规巡检时察觉了这一问题。

据市长海伦娜·勃兰特介绍，修复工程最少得花半年。费用将达1800万欧元。她对市民表达了歉意，同时强调安全高于一切。

该桥1968年建成通车，已有二十年没有大修，日均车流量在四万辆左右。货车需绕行北边的隧道，路上要多花三十分钟。渡船将往返两岸，不收费用，15分钟一趟。在野党呼吁由第三方彻查桥梁的维护工作。""",
    report="""大桥封闭 诺维克上班族被困路上

周二早晨，诺维克的车队排了五公里长，司机们这才知道港口大桥已在夜里被封。警察在桥两头劝返车辆，不少人干脆下车步行。

市医院的护士托马斯·林德说：“我六点就出门了，到现在还没到单位。”南岸的学校推迟两小时上课。

官员把原因归于桥面下的钢材开裂。天刚亮就赶到现场的市长海伦娜·勃兰特不肯保证秋天以前能恢复通行。当地大学的一位工程学教授认为，融雪盐造成的锈蚀最有可能是祸首，并警告同一年代的其他桥梁也有风险。交通部将于周四派出专家。""",
    other_event="""诺维克港口旁新图书馆开馆

市长海伦娜·勃兰特周六为诺维克新的中心图书馆揭幕，工程历时三年。这座玻璃和木材建成的大楼位于原来的鱼市场，藏书30万册。

勃兰特对居民表示，图书馆将成为全市的客厅。馆内有音乐厅、屋顶花园和教孩子编程的工作室。项目耗资5200万欧元，略低于预算。

反对派对开馆表示欢迎，但批评郊区两个小分馆被关闭。第一天就有9000多人前来参观。""",
    unrelated="""怎样泡好一杯绿茶

绿茶的叶子很嫩，不宜用刚烧开的水冲泡。把水晾到八十度左右，茶汤才不会发苦。玻璃杯最合适，因为可以看着叶片慢慢舒展。

喝到剩下三分之一时再续水，味道会比较均匀。一份茶叶泡三次就淡了。没用完的茶叶要密封起来，放进冰箱保存。""",
    furniture="头条\n国际\n文化\n登录\n\n{}\n\n每天都有新内容，请持续关注。\n使用条款与隐私政策",
)

DESKS = {"en": ENGLISH, "zh": CHINESE, "ru": RUSSIAN}

# Two pupils answer one question, each alone.
ESSAYS = (
    """Should schools ban mobile phones?

I believe that phones do not belong in school. It is impossible to follow a maths lesson when your pocket buzzes every minute. In my class, half of us look under the desk more often than at the board. Phones also make bullying easier, because an embarrassing photo reaches everyone before lunch. Some parents say they need to reach their children, but the school office has always been able to pass on a message. A ban would give us back our attention.""",
    """Should schools ban mobile phones?

Last year our head teacher made us lock our phones away each morning. At first everybody hated the rule. After a month, though, the playground was noisy again and people were playing cards and football. Research from several countries suggests that weaker students gain most from such bans. There should be exceptions for pupils who need a device for medical reasons. On the whole, I think other schools should follow our example.""",
)
