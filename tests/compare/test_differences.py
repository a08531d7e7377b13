import pytest

from support.evidence import explain

CHANGES = {
    "negation": """
        The museum is open on Sundays. | The museum isn't open on Sundays.
        I have never been to Spain | I have been to Spain
        Tom came, but Ann did not call. | Tom did not come, but Ann called.
        coffee with sugar | coffee without sugar
        我喜欢这部电影。 | 我不喜欢这部电影。
        这个办法好 | 这个办法不好
        他能参加会议 | 他不能参加会议
        Он пришёл на встречу. | Он не пришёл на встречу.
        The train has arrived. | Поезд не прибыл.
        I like coffee. | 我不喜欢咖啡。
        Nobody was hurt. | Somebody was hurt.
        Никто не пострадал. | Кто-то пострадал.
        他没有去学校 | 他去了学校
        i cant log in | i can log in
    """,
    "number": """
        The firm hired 200 people. | The firm hired 300 people.
        We walked five miles. | We walked 5 km.
        It costs $20. | It costs €20.
        The meeting is on Monday. | The meeting is on Friday.
        She was born in March 1990. | She was born in April 1990.
        我买了三本书。 | 我买了五本书。
        会议在星期一举行 | 会议在星期五举行
        Билет стоит две тысячи рублей. | Билет стоит 3000 рублей.
        He has two children. | 他有三个孩子。
        It is -5 outside | It is 5 outside
        He is 25 years old | He is 52 years old
        Take 5 mg a day | Take 5 g a day
        会议明天举行 | 会议今天举行
        跑了五公里 | 跑了五米
    """,
    "name": """
        She lives in Paris. | She lives in London.
        Microsoft released a new phone. | Samsung released a new phone.
        John signed the contract. | Peter signed the contract.
        他住在北京。 | 他住在上海。
        张伟赢得了比赛 | 李娜赢得了比赛
        Он живёт в Москве. | Он живёт в Казани.
        Иван подписал договор. | Пётр подписал договор.
        He lives in Moscow. | Он живёт в Берлине.
        He lives in Beijing. | 他住在上海。
        flights to Austria | flights to Australia
        Iran signed the deal | Iraq signed the deal
        i live in paris | i live in london
        Dr Smith met Mary Jones. | Dr Smith met Mary Brown.
    """,
    "antonym": """
        Prices rose sharply in the spring. | Prices fell sharply in the spring.
        The water is hot. | The water is cold.
        Turn on the light. | Turn off the light.
        Call me before lunch. | Call me after lunch.
        The plan is legal. | The plan is illegal.
        房价上涨了。 | 房价下跌了。
        这个房间很大 | 这个房间很小
        Цены выросли. | Цены упали.
        Магазин открыт. | Магазин закрыт.
        Prices rose. | Цены упали.
        The water is hot. | 水很冷。
        How do I enable cookies? | How do I disable cookies?
        How do I log in? | How do I log out?
        The team won the match. | The team lost the match.
        怎么打开蓝牙 | 怎么关闭蓝牙
    """,
    "order": """
        The dog chased the cat. | The cat chased the dog.
        Google bought Motorola last year. | Motorola bought Google last year.
        flights from Rome to Oslo | flights from Oslo to Rome
        flights from Rome to Oslo | flights to Rome from Oslo
        The dog chased the cat. | The dog was chased by the cat.
        Anna is taller than Maria. | Maria is taller than Anna.
        She thanked him. | He thanked her.
        convert dollars to euros | convert euros to dollars
        从北京到上海的火车 | 从上海到北京的火车
        猫追老鼠 | 老鼠追猫
        哥哥比弟弟高 | 弟弟比哥哥高
        警察打了小偷 | 警察被小偷打了
        我把书给了他 | 他把书给了我
        Собака укусила мальчика. | Мальчик укусил собаку.
        Иван ударил Петра. | Ивана ударил Пётр.
        Поезд из Москвы в Казань | Поезд из Казани в Москву
        a train from Moscow to Berlin | поезд из Берлина в Москву
        Alice sold the house to Bob. | Bob sold the house to Alice.
        Tom ran because Ann left. | Ann left because Tom ran.
        The price went from 5 to 10. | The price went from 10 to 5.
        Иван старше Петра. | Пётр старше Ивана.
        Россия ввела санкции против Турции | Турция ввела санкции против России
        老师批评了学生 | 学生批评了老师
        腾讯收购了这家公司 | 这家公司收购了腾讯
    """,
    "extra": """
        I love it 😀 | I love it 😡
        He bought a car. | He bought a red car with leather seats.
        I want a pizza | I want a salad
        I have a cat | I have a dog
        Why did he leave? | When did he leave?
        他买了一辆车。 | 他在网上买了一辆红色的车。
        Он купил машину. | Он купил красную машину.
    """,
}

REWORDINGS = """
    The dog chased the cat. | The cat was chased by the dog.
    Because it rained, we stayed home. | We stayed home because it rained.
    It cost $2 million. | It cost 2,000,000 dollars.
    The trip takes two hours. | The trip takes 120 minutes.
    The film was very big. | The movie was very large.
    The shop is not open. | The shop is closed.
    The road is not safe. | The road is unsafe.
    He didn't pay the bill. | He failed to pay the bill.
    Tom and Ann came. | Ann and Tom came.
    Paris is the capital of France. | The capital of France is Paris.
    Anna is taller than Maria. | Maria is shorter than Anna.
    flights from Rome to Oslo | flights to Oslo from Rome
    On Monday the board approved the plan. | The board approved the plan on Monday.
    The UN condemned the attack. | The United Nations condemned the attack.
    She purchased a new automobile. | She bought a new car.
    猫吃了鱼。 | 鱼被猫吃了。
    他把门关上了 | 门被他关上了
    因为下雨，比赛取消了。 | 比赛取消了，因为下雨。
    公司有两百万用户 | 公司有200万用户
    这个问题不难 | 这个问题很容易
    你能不能帮我 | 你能帮我吗
    怎么学好英语 | 如何学好英文
    Собака укусила мальчика. | Мальчика укусила собака.
    Рабочие построили дом. | Дом был построен рабочими.
    Никто не пришёл. | Не пришёл никто.
    Врач купил автомобиль. | Доктор приобрёл машину.
    Задача не сложная. | Задача простая.
    He bought three books in Moscow. | Он купил три книги в Москве.
    I don't like coffee. | 我不喜欢咖啡。
    The president visited China on 5 March. | 总统3月5日访问了中国。
    Правительство повысило налоги. | 政府提高了税收。
    Tom has a cat and Ann has a dog. | Ann has a dog and Tom has a cat.
    We sell apples, pears and plums. | We sell plums, pears and apples.
    Alice sold the house to Bob. | Bob bought the house from Alice.
    He left after the film ended. | After the film ended, he left.
    Sales rose 5%. | Sales rose by five percent.
    The committee rejected the proposal. | The proposal was rejected by the committee.
    John's car is red. | The car of John is red.
    She gave him a book. | She gave a book to him.
    小王和小李去了北京 | 小李和小王去了北京
    他昨天去了上海 | 昨天他去了上海
    老师批评了学生 | 学生被老师批评了
    Иван старше Петра. | Пётр младше Ивана.
    Вчера президент подписал закон. | Закон президент подписал вчера.
    Мы не смогли открыть дверь. | Нам не удалось открыть дверь.
    Nobody answered. | No one answered.
    You shouldn't worry. | You should not worry.
    The US attacked Iraq. | The United States attacked Iraq.
    It starts at 3 pm. | It starts at 15:00.
"""


def pairs(table):
    return [tuple(line.strip().split(" | ")) for line in table.strip().splitlines()]


def differences(a, b):
    return [(each.kind, each.a and each.a.text, each.b and each.b.text) for each in explain(a, b).differences]


@pytest.mark.parametrize(
    ("kind", "a", "b"), [(kind, *pair) for kind in CHANGES for pair in pairs(CHANGES[kind])]
)
def test_a_change_is_reported_as_its_kind_and_no_other(kind, a, b):
    assert {found for found, *_ in differences(a, b)} == {kind}


@pytest.mark.parametrize(("a", "b"), pairs(REWORDINGS))
def test_a_rewording_raises_no_alarm(a, b):
    assert differences(a, b) == []


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("\ufeff  It  isn’t   ready", "It is ready", [("negation", "isn’t", None)]),
        ("It cost ＄２ million", "It cost $3m", [("number", "＄２ million", "$3m")]),
        ("他買了三本書", "他买了五本书", [("number", "三", "五")]),
        ("Приз взял Пётр", "Приз взял Иван", [("name", "Пётр", "Иван")]),
        ("Great job 👍🏽", "Great job 👎🏽", [("extra", "👍🏽", "👎🏽")]),
        (
            "We saw that dogs chase cats",
            "We saw that cats chase dogs",
            [("order", "dogs chase cats", "cats chase dogs")],
        ),
        (
            "Sales in Spain rose 5% in May",
            "Sales in Italy fell 7% in May",
            [("number", "5%", "7%"), ("name", "Spain", "Italy"), ("antonym", "rose", "fell")],
        ),
    ],
)
def test_spans_show_the_words_as_sent(a, b, expected):
    assert differences(a, b) == expected
