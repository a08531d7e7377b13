"""Text as people really write it: damage, slips, courtesies and shared frames."""

import pytest

from paraphrase import InputError
from paraphrase.text.frames import without_courtesies
from paraphrase.text.reading import read_sentence

both_models = pytest.mark.parametrize("model", ["wurae", "hybrid"])
PROMPT = " ".join(f"Rule {number} says that answers must stay polite and short." for number in range(200))


@pytest.mark.parametrize(
    ("damaged", "clean"),
    [
        ("The dаmаge is соvered", "The damage is covered"),
        ("Пoезд oпаздывает", "Поезд опаздывает"),
        ("The <b>roof</b> leaks &amp; drips", "The roof leaks & drips"),
        ("<p>The roof leaks</p>", "The roof leaks"),
        ("\x1b[1;31mError:\x1b[0m\x1b[K the disk is full", "Error: the disk is full"),
        ("Renew the sub-\nscription", "Renew the subscription"),
        ("A well-\nknown fact", "A well-known fact"),
        ("It ended.Then we left", "It ended. Then we left"),
    ],
)
def test_damage_is_mended(damaged, clean):
    passage = read_sentence(damaged)
    assert passage.sentence.text == clean
    for word in passage.sentence.words:
        span = passage.span(word.start, word.end)
        assert damaged[span.start : span.end] == span.text


@pytest.mark.parametrize(
    "text",
    ["What is <div> for", "Call fmt.Println here", "Витамин C и IT-отдел", "the pre- and post-war years"],
)
def test_what_only_looks_damaged_stays(text):
    assert read_sentence(text).sentence.text == text


def test_a_short_word_is_unmasked_with_the_rest_and_a_name_is_not(detector):
    plain = "Мы говорили о новом PC с соседом у входа."
    assert detector.compare(plain, plain.translate(str.maketrans("осу", "ocy"))).grades.precise == 1


@pytest.mark.parametrize("name", ["n", "count"])
def test_an_increment_before_is_not_one_after(detector, name):
    assert detector.compare(f"Explain {name}++ to me", f"Explain ++{name} to me").grade == "non"


def test_lookalike_letters_are_warned_of(detector):
    verdict = detector.compare("The rооf is lеаking.", "The roof is leaking.")
    assert (verdict.grade, [each.code for each in verdict.warnings]) == ("precise", ["lookalike_letters"])


@both_models
@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("please chnage my adress", "please change my address"),
        ("u r late tmrw", "you are late tomorrow"),
        ("отмените подпсику", "отмените подписку"),
        ("Ask the WHO about it", "Ask the World Health Organization about it"),
        ("It took two hours", "It took 120 minutes"),
    ],
)
def test_slips_short_forms_and_equal_values_are_read_as_the_other_text_has_them(detector, a, b, model):
    assert detector.compare(a, b, model=model, min_grade="precise").probability > 0.95


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("The CPU is hot", "The GPU is hot"),
        ("Ask John", "Ask Joan"),
        ("Marta called", "Maria called"),
        ("Он приехал", "Он переехал"),
        ("Check the form", "Check the farm"),
    ],
)
def test_other_words_and_names_are_no_slips(detector, a, b):
    assert not detector.compare(a, b, min_grade="precise").is_paraphrase


@both_models
def test_a_conflict_of_literals_is_never_precise_and_alone_it_decides(detector, model):
    reworded = detector.compare("Run it with -v first.", "First, use -V when you run it.", model=model)
    assert reworded.grades.precise == 0
    verdict = detector.compare("Run tar -x on it.", "Run tar -c on it.", model=model, explain=True)
    assert verdict.probability == 0
    assert [(each.kind, each.a.text, each.b.text) for each in verdict.evidence.differences] == [
        ("literal", "-x", "-c")
    ]


def test_emoji_of_one_mood_are_near_and_others_differ(detector):
    assert detector.compare("Well done! 🎉", "Well done! 🥳").grade == "near"
    assert detector.compare("Well done 👍🏻", "Well done 👍🏿").grade == "near"
    assert detector.compare("The new menu 👍", "The new menu 👎").grade == "non"


@pytest.mark.parametrize("second", ["How can I get my money back?", "Where is the nearest station?"])
def test_questions_under_a_long_prompt_get_the_verdict_of_the_bare_ones(detector, second):
    first = "How do I get a refund?"
    texts = [f"{PROMPT}\n{question} Answer in English." for question in (first, second)]
    verdict = detector.compare(*texts, explain=True)
    assert verdict.grades == detector.compare(first, second).grades
    assert [(each.kind, each.text) for each in verdict.left_out.b] == [
        ("shared", PROMPT),
        ("shared", "Answer in English."),
    ]
    for each in [*verdict.evidence.matches, *verdict.evidence.differences]:
        assert each.a is None or (
            each.a.start > len(PROMPT) and texts[0][each.a.start : each.a.end] == each.a.text
        )


def test_the_limit_applies_to_what_is_judged(detector):
    with pytest.raises(InputError) as refusal:
        detector.compare(f"Hello. Read this. {PROMPT}", "Hello. Read this. Nothing else.")
    assert (refusal.value.field, refusal.value.reason) == ("text_a", "sentence_too_long")


def test_greetings_and_signatures_move_no_verdict(detector):
    verdict = detector.compare(
        "Hi team,\nThe export fails.\nThanks,\nAnna Lee\nAcme Ltd", "Export is broken."
    )
    assert verdict.grades == detector.compare("The export fails.", "Export is broken.").grades
    assert [each.text for each in verdict.left_out.a] == ["Hi team,", "Thanks,\nAnna Lee\nAcme Ltd"]


@pytest.mark.parametrize(
    "frame",
    [
        "Hello, I hope you had a good weekend. {} Any help would be appreciated.",
        "Sorry to bother you again! {}\n-- \nAnna Lee\nAcme Ltd",
        "Bonjour, {} Merci d'avance !",
    ],
)
def test_small_talk_and_a_ruled_signature_are_no_part_of_the_matter(frame):
    text = frame.format("The export fails.")
    assert text[slice(*without_courtesies(text))] == "The export fails."


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Mr. Smith left.", "Mr. Jones left."),
        ("Hello Kitty is a cat, right?", "I want to say thank you"),
        ("It rains. We stay.", "It rains."),
    ],
)
def test_nothing_else_is_set_aside(detector, a, b):
    assert detector.compare(a, b).left_out is None


def marks(detector, a, b):
    return [
        each.kind
        for each in detector.compare(a, b, explain=True).evidence.differences
        if each.kind != "extra"
    ]


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("The crew fixed the pipe last night.", "Last night the pipe was fixed by the crew."),
        ("Reply no later than Friday.", "Reply by Friday."),
        ("A third of the staff left.", "Треть сотрудников ушла."),
    ],
)
def test_a_rewording_shows_no_conflict(detector, a, b):
    assert marks(detector, a, b) == []


@pytest.mark.parametrize(
    ("a", "b", "kind"),
    [
        ("The sentence was not just.", "The sentence was just.", "negation"),
        ("She asked him not to stay.", "She did not ask him to stay.", "negation"),
        ("他去了朝鲜。", "他去了韩国。", "name"),
    ],
)
def test_a_flip_shows_its_cause(detector, a, b, kind):
    assert kind in marks(detector, a, b)
