HEADLINES = [
    "The central bank raised interest rates on Monday.",
    "В Москве открылась новая станция метро.",
    "A storm closed the northern harbour overnight.",
    "这家公司去年收购了一家小工厂。",
    "On Monday the central bank raised its interest rates.",
    "Сборная выиграла матч в дополнительное время.",
    "Новая станция метро открылась в Москве.",
    "博物馆每周一闭馆。",
    "去年这家公司收购了一家小工厂。",
]
PARAPHRASES = {(0, 4), (1, 6), (3, 8)}
ARTICLES = [
    "The council voted on Tuesday to rebuild the Alder Street bridge. Work will start in May and cost "
    "$4 million. Drivers will be sent through the old market for eight months. Shopkeepers fear losses.",
    "Astronomers have found water vapour around a distant planet. The signal came from a space telescope. "
    "The planet is twice the size of Earth. More observations are planned for the winter.",
    "On Tuesday the council voted to rebuild the bridge on Alder Street. The work starts in May and will "
    "cost $4 million. For eight months drivers will be sent through the old market. Shopkeepers fear losses.",
]
