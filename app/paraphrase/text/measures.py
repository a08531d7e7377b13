"""Units and calendar words of all three languages, so that "two hours" equals "120 минут"."""

from typing import NamedTuple

from paraphrase.text.words import stem


class Measure(NamedTuple):
    dimension: str
    size: float

    @property
    def is_time(self) -> bool:
        return self.dimension in ("seconds", "months")


def _table(dimension: str, sizes: dict[float, str]) -> dict[str, Measure]:
    return {
        stem(word, "en"): Measure(dimension, size) for size, words in sizes.items() for word in words.split()
    }


def _in_order(dimension: str, names: str, first: int = 1) -> dict[str, Measure]:
    return _table(dimension, {at: forms.replace("/", " ") for at, forms in enumerate(names.split(), first)})


# Both tables are keyed by stem.
UNITS = {
    **_table(
        "seconds",
        {
            0.001: "millisecond ms 毫秒 мс",
            1: "second sec 秒 секунд сек",
            60: "minute min 分钟 минута минут минуты минуту мин",
            3600: "hour hr hrs h 小时 钟头 час ч",
            86_400: "day 天 день дня дней суток сутки",
            604_800: "week wk 周 星期 礼拜 неделя недель недели",
            1_209_600: "fortnight",
        },
    ),
    **_table(
        "months",
        {
            1: "month mo 月 месяц месяцев мес",
            12: "year yr yrs annum 年 岁 год лет",
            120: "decade",
            1200: "century 世纪",
        },
    ),
    **_table(
        "metres",
        {
            0.001: "millimetre millimeter mm 毫米 миллиметр мм",
            0.01: "centimetre centimeter cm 厘米 сантиметр см",
            0.0254: "inch 英寸 дюйм",
            0.3048: "foot feet ft 英尺 фут",
            0.9144: "yard yd ярд",
            1: "metre meter m 米 метр м",
            1000: "kilometre kilometer km 公里 千米 километр км",
            1609.344: "mile mi 英里 миля миль",
        },
    ),
    **_table(
        "grams",
        {
            0.001: "milligram mg 毫克 миллиграмм мг",
            1: "gram g 克 грамм гр",
            28.349523125: "ounce oz 盎司 унция",
            453.59237: "lb lbs 磅",
            500: "斤",
            1000: "kilogram kilo kg 公斤 千克 килограмм кило кг",
            1e6: "ton tonne 吨 тонна тонн",
        },
    ),
    **_table(
        "litres",
        {
            0.001: "millilitre milliliter ml 毫升 миллилитр мл",
            1: "litre liter l 升 литр л",
            3.785411784: "gallon gal",
        },
    ),
    **_table(
        "bytes",
        {
            1e3: "kilobyte kb кб",
            1e6: "megabyte mb мегабайт мб",
            1e9: "gigabyte gb gig гигабайт гб",
            1e12: "terabyte tb терабайт тб",
        },
    ),
    **_table("percent", {1: "% percent pct 百分之 процент", 10: "成"}),
    "per cent": Measure("percent", 1),
    **_table("speed", {1: "km/h kph км/ч", 1.609344: "mph"}),
    **_table("watts", {1: "watt 瓦 ватт вт", 1e3: "kilowatt kw 千瓦 киловатт квт"}),
    **_table("bits a second", {1e3: "kbps", 1e6: "mbps", 1e9: "gbps"}),
    **_table("dollars", {1: "$ dollar usd buck 美元 美金 доллар долл", 0.01: "cent 美分 цент"}),
    **_table("euros", {1: "€ euro eur 欧元 евро"}),
    **_table("pounds", {1: "£ pound gbp quid 英镑 фунт"}),
    **_table("roubles", {1: "₽ rouble ruble 卢布 рубль рублей руб"}),
    **_table("yuan", {1: "yuan rmb 元 块 块钱 юань юаней"}),
    **_table("celsius", {1: "celsius °c 摄氏度 цельсия"}),
    **_table("fahrenheit", {1: "fahrenheit °f 华氏度 фаренгейта"}),
}

PERIODS = {
    word: Measure(UNITS[unit].dimension, count * UNITS[unit].size)
    for (count, unit), words in {
        (1, "hour"): "hourly ежечасно",
        (1, "day"): "daily nightly ежедневно",
        (1, "week"): "weekly еженедельно",
        (2, "week"): "fortnightly",
        (1, "month"): "monthly ежемесячно",
        (3, "month"): "quarterly ежеквартально",
        (1, "year"): "yearly annually ежегодно",
    }.items()
    for word in words.split()
}
DATES = {
    **_in_order(
        "month",
        """january/jan/январь february/feb/февраль march/март april/apr/апрель may/май/мая/мае
        june/июнь/июня july/июль/июля august/aug/август september/sep/sept/сентябрь october/oct/октябрь
        november/nov/ноябрь december/dec/декабрь""",
    ),
    **_in_order(
        "weekday",
        """monday/понедельник/周一/星期一/礼拜一 tuesday/вторник/周二/星期二/礼拜二
        wednesday/среду/周三/星期三/礼拜三 thursday/четверг/周四/星期四/礼拜四
        friday/пятница/周五/星期五/礼拜五
        saturday/суббота/周六/星期六/礼拜六 sunday/воскресенье/周日/周天/星期天/星期日/礼拜天""",
    ),
    **_in_order(
        "day",
        """позавчера/前天 yesterday/вчера/昨天/昨日/昨晚 today/tonight/сегодня/今天/今日/今晚
        tomorrow/завтра/明天/明日/明晚 послезавтра/后天""",
        first=-2,
    ),
}
