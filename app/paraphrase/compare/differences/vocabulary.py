"""The closed classes of words that the checks rely on, in all three languages."""

from paraphrase.text.wordlist import word_set
from paraphrase.text.words import stem


def _stems(words: str) -> frozenset[str]:
    return frozenset(stem(word, "en") for word in words.split())


def _classes(groups: str) -> dict[str, int]:
    return {word: number for number, group in enumerate(groups.split()) for word in group.split("/")}


CLAUSE_BREAKS = word_set(", ; : . ? ! 。 — but while whereas 但 但是 可是 而 но а")

# Words whose presence on one side is no news.
FILLERS = _stems("""
    get got make made take took taken go went way thing kind really actually quite rather still already now
    currently own able possible anything anyone anybody something someone ever yet longer either like let
    need want tell know said say says according hi hello thanks okay using exactly basically simply o'clock
    进行 一下子 目前 现在 非常 十分 比较 真 太 挺 到 去 来 做 上 下 后 用 得到 予以 表示 说 称 大家
    知道 一点 有点
    应该 才能 能够 需要 想 一直 是否 东西 办法 方法 位 名 本 只 条 次 件 张 种 块钱 钱 点 日 号
    можно нужно надо мочь может могу могут стал стала стало стали весьма довольно сейчас теперь просто именно
    заявил сообщил сказал сделать делать образом кто-то что-то кто-нибудь что-нибудь
""")

PERSONS = _classes("""
    i/me/my/я/меня/мне/мной/мой/моя/我 you/your/ты/тебя/тебе/тобой/вы/вас/вам/вами/你/您/你们
    he/him/his/он/его/него/ему/нему/他 she/her/она/ее/нее/ей/ней/她
    we/us/our/мы/нас/нам/нами/我们/咱们 they/them/their/они/их/них/ими/ними/他们/她们
""")

# What a question asks for.
QUESTIONS = _classes("""
    why/почему/зачем/为什么/为何/为啥 when/когда/何时 where/где/куда/откуда/哪里/哪儿/在哪
    who/whom/кто/кого/кому/谁 how/как/怎么/如何/怎样
""")

# Negations that only agree with another in their clause: "никто не пришел" denies once.
CONCORD = word_set("""
    neither nor ни никогда никто никого никому никем ничто ничего ничему ничем нигде никуда ниоткуда никак
    никакой никакая никакое никакие никакого никаких никаким никакую
""")

# Words that deny without being negations: "failed to pay" is "did not pay".
DENIALS = _stems("""
    fail failure refuse deny lack unable reject decline ban forbid forbidden prohibit prevent stop cease quit
    miss forget forgot avoid hardly barely rarely seldom few little absent free zero doubt cancel only
    instead rather
    拒绝 否认 缺乏 缺少 禁止 严禁 失败 难以 很难 停止 忘 忘记 忘了 缺席 免费 避免 取消 很少 只有
    отказался отказ отказали отрицает запрещено запретил запрет отсутствует отсутствие лишен перестал забыл
    провалил бесплатно редко мало вряд отменил опроверг исключил
""")

# "I don't want to go" is "I want not to go".
PASS_NEGATION_ON = _stems("want seem appear intend plan expect хочу хочет планирует")

TIMES = _stems("""
    last next night morning evening afternoon week weekend month year yesterday today tonight tomorrow
    recently 昨天 今天 明天 昨晚 今晚 上周 下周 去年 今年 明年
    вчера сегодня завтра ночью утром вечером
""")

# Marks of a role. Two words that trade these have traded roles.
FROM, TO, THAN = "from", "to", "than"
ROLE_MARKS = {
    **dict.fromkeys(word_set("from 从 自 из от"), FROM),
    **dict.fromkeys(word_set("to into 到 至 往 向 给 去 飞往 开往 前往 в во к до на"), TO),
    **dict.fromkeys(word_set("than 比 чем"), THAN),
}
PASSIVE_MARKS = word_set("by 被 由 遭 遭到 受到")
AUXILIARIES = word_set("am is are was were be been being get gets got 被 遭 遭到")
TENSES = word_set("do does did has have had will would 已 已经 会 将 正在 过")
DETERMINERS = word_set("the a an my your his her our their this that 了")

# Function words across which order matters, and words across which it does not.
ONE_WAY = word_set("""
    than to into from over under because if so in on for
    比 把 被 给 对 向 到 因为 所以 чем потому поэтому если из-за над под перед до
""")
TWO_WAY = _stems("""
    and or nor with versus vs meet met marry equal resemble same near next said say says like
    和 与 跟 同 及 以及 或 或者 还是 、 见面 и или либо встретил встретился равно
""")


def same_person(key: str, other: str) -> bool:
    return key in PERSONS and PERSONS[key] == PERSONS.get(other)
