"""Edits that need a gold dependency tree: roles, voice, word order and dropped branches."""

import re
from collections.abc import Iterator

from paraphrase.options import Language
from paraphrase_training.corpora.treebanks import Token
from paraphrase_training.corpora.word_forms import inflect_english, inflect_russian, parse_russian
from paraphrase_training.generation.edits.casing import capitalise_like
from paraphrase_training.generation.rewriting import mend_articles

OBJECTS = ("obj", "dobj")
NOMINAL = ("NOUN", "PROPN")
OBJECT_PRONOUNS = {"i": "me", "we": "us", "he": "him", "she": "her", "they": "them", "you": "you"}
# Verbs with no passive, or whose subject and object may change places.
STATIVE = re.compile(
    "have|be|get|become|include|mean|cost|want|lack|resemble|meet|marry|equal|say|do|like|need|take|last|leave|"
    "иметь|составить|составлять|стать|получить|встретить|означать|[是为有即叫称像成]|.*[为有于成]|包括|发生|出现|存在|进行|经历|呈|位居|等|达到?"
)
ESSENTIAL = re.compile(
    r"\b(not?|never|only|without|former|fake|first|last|other|same|не|ни|без|только|бывш\w+|перв\w+|друг\w+)\b|[不没未无仅只]",
    re.I,
)


DENIAL = re.compile(r"\b(not?|never|не|нет)\b|n't|[不没未无非]", re.I)


class Tree:
    """A sentence whose branches can be read and replaced as text."""

    def __init__(self, tokens: list[Token], language: Language) -> None:
        self.tokens, self.language = tokens, language
        self.text, self.starts = "", []
        for token in tokens:
            self.starts.append(len(self.text))
            self.text += token.form + " " * (token.space_after and language != "zh")
        self.text = self.text.rstrip()
        self.root = next(index for index, token in enumerate(tokens) if token.head == -1)

    def children(self, head: int, *relations: str) -> list[int]:
        return [
            i
            for i, t in enumerate(self.tokens)
            if t.head == head and (not relations or t.relation in relations)
        ]

    def branch(self, head: int) -> list[int]:
        return sorted([head, *(index for child in self.children(head) for index in self.branch(child))])

    def span(self, head: int) -> tuple[int, int]:
        """The characters of a branch, without the commas at its ends."""
        inner = [index for index in self.branch(head) if self.tokens[index].form not in ",.。"] or [head]
        return self.starts[inner[0]], self.starts[inner[-1]] + len(self.tokens[inner[-1]].form)

    def phrase(self, head: int) -> str:
        start, end = self.span(head)
        return self.lowered()[start:end]

    def lowered(self) -> str:
        """The text without its first capital, unless a name comes first."""
        first = self.tokens[0]
        is_name = (
            first.upos == "PROPN" or first.form == "I" or not first.form.istitle() or first.lemma.istitle()
        )
        return self.text if is_name else self.text[0].lower() + self.text[1:]

    def word_span(self, index: int) -> tuple[int, int]:
        return self.starts[index], self.starts[index] + len(self.tokens[index].form)

    def edited(self, *changes: tuple[tuple[int, int], str]) -> str:
        text = self.text
        for (start, end), new in sorted(changes, reverse=True):
            text = text[:start] + new + text[end:]
        text = re.sub(r" +(?=[ ,.?!])|^[ ,,]+", "", text)
        text = re.sub(r"[,](?=[,.。?!])", "", text)
        return mend_articles(capitalise_like(text, self.text))

    def is_usable(self) -> bool:
        """A clause with a subject, in which no branch is broken by another."""
        branches = (self.branch(index) for index in range(len(self.tokens)))
        is_whole = all(branch[-1] - branch[0] == len(branch) - 1 for branch in branches)
        return is_whole and bool(self.children(self.root, "nsubj", "nsubj:pass", "nsubjpass"))


def swapped_roles(tree: Tree) -> Iterator[str]:
    for verb, subject, thing in _transitives(tree):
        first, second = tree.tokens[subject], tree.tokens[thing]
        if first.upos not in NOMINAL or first.feats.get("Number") != second.feats.get("Number"):
            continue
        if tree.language != "ru":
            yield tree.edited(
                (tree.span(subject), tree.phrase(thing)), (tree.span(thing), tree.phrase(subject))
            )
        elif (actor := _declined(tree, thing, "nomn")) and (target := _declined(tree, subject, "accs")):
            gender = {"Masc": "masc", "Fem": "femn", "Neut": "neut"}.get(second.feats.get("Gender", ""))
            parse = parse_russian(tree.tokens[verb].form.lower())[0]
            form = parse.inflect({gender}) if gender and parse.tag.gender else parse
            if form:
                yield tree.edited(
                    (tree.span(subject), actor), (tree.span(thing), target), (tree.word_span(verb), form.word)
                )


def passives(tree: Tree) -> Iterator[str]:
    for verb, subject, thing in _transitives(tree):
        between = tree.text[tree.span(subject)[1] : tree.span(thing)[0]].strip()
        token, whole = tree.tokens[verb], (tree.span(subject)[0], tree.span(thing)[1])
        if between not in (token.form, token.form + "了") or tree.children(
            verb, "conj", "xcomp", "compound:prt"
        ):
            continue
        actor, target = tree.phrase(subject), tree.phrase(thing)
        is_plural = tree.tokens[thing].feats.get("Number") == "Plur" or bool(tree.children(thing, "conj"))
        if tree.language == "zh" and between.endswith("了"):
            yield tree.edited((whole, f"{target}被{actor}{between}"))
            yield tree.edited((whole, f"{actor}把{target}{between}"))
        elif (
            tree.language == "en"
            and verb == tree.root
            and token.feats.get("VerbForm") == "Fin"
            and actor.lower() not in ("who", "which", "that")
        ):
            be = (("is", "are"), ("was", "were"))[token.feats.get("Tense") == "Past"][is_plural]
            actor = OBJECT_PRONOUNS.get(actor.lower(), actor)
            yield tree.edited((whole, f"{target} {be} {inflect_english(token.lemma, 'VBN')} by {actor}"))
        elif tree.language == "ru" and (token.feats.get("Aspect"), token.feats.get("Tense")) == (
            "Perf",
            "Past",
        ):
            form = (
                "plur"
                if is_plural
                else {"Fem": "femn", "Neut": "neut"}.get(tree.tokens[thing].feats.get("Gender", ""), "masc")
            )
            be = {"plur": "были", "femn": "была", "neut": "было", "masc": "был"}[form]
            parts = [
                _declined(tree, thing, "nomn"),
                be,
                inflect_russian(token.lemma, "verb", "PRTS", form),
                _declined(tree, subject, "ablt"),
            ]
            if all(parts):
                yield tree.edited((whole, " ".join(map(str, parts))))


def reorderings(tree: Tree) -> Iterator[str]:
    """An adverbial at the other end of its clause; in Russian, subject and object changing places."""
    end = len(tree.text.rstrip(".。!"))
    if tree.text.endswith("?") or tree.children(tree.root, "conj", "parataxis", "ccomp", "cc"):
        return
    subjects = tree.children(tree.root, "nsubj")
    for child in tree.children(tree.root, "obl", "obl:tmod", "obl:unmarked", "advcl", "nmod:tmod"):
        (start, stop), phrase = tree.span(child), tree.phrase(child)
        comma = "," if tree.tokens[child].relation == "advcl" or tree.language == "en" else ""
        if tree.language == "zh":
            if tree.tokens[child].relation == "nmod:tmod" and subjects:
                subject_start, subject_end = tree.span(subjects[0])
                if start == 0 and subject_start <= stop + 1:
                    yield tree.edited(((0, subject_end), tree.phrase(subjects[0]) + phrase))
                elif subject_start == 0 and start == subject_end:
                    yield tree.edited(((0, stop), f"{phrase},{tree.phrase(subjects[0])}"))
        elif "," in tree.text[:start].rstrip(", ") + tree.text[stop:].lstrip(", "):
            continue  # it would come to rest beside another clause
        elif start == 0:
            yield tree.edited(
                ((start, stop), ""), ((end, end), f"{comma * (tree.language == 'ru')} {phrase}")
            )
        elif stop == end and (
            tree.language == "ru" or re.match("(in|on|at|after|before|during|when|if|because) ", phrase)
        ):
            yield tree.edited(
                ((0, start), f"{phrase}{comma} {tree.lowered()[:start]}"),
                ((start, stop), ""),
            )
    for _, subject, thing in _transitives(tree) if tree.language == "ru" else ():
        if _declined(tree, thing, "nomn") not in ("", tree.phrase(thing)):  # the case shows the role
            yield tree.edited(
                (tree.span(subject), tree.phrase(thing)), (tree.span(thing), tree.phrase(subject))
            )


def swapped_conjuncts(tree: Tree) -> Iterator[str]:
    for index, token in enumerate(tree.tokens):
        if token.relation != "conj" or token.upos not in (*NOMINAL, "ADJ") or index - token.head != 2:
            continue
        joined = tree.tokens[index - 1].form in ("and", "or", "и", "или", "和", "与", "及", "或", "、")
        modifiers = set(
            tree.children(token.head, "amod", "compound", "nmod", "flat", "nummod", "case:suff")
        ) | set(tree.children(index)) - {index - 1}
        if joined and not modifiers and tree.tokens[token.head].upos == token.upos and token.head:
            yield tree.edited(
                (tree.word_span(token.head), token.form),
                (tree.word_span(index), tree.tokens[token.head].form),
            )


def dropped_details(tree: Tree) -> Iterator[str]:
    for index, token in enumerate(tree.tokens):
        (start, end), phrase = tree.span(index), tree.phrase(index)
        has_core = bool(tree.children(token.head, *OBJECTS, "xcomp", "ccomp"))
        is_time = token.relation.endswith(":tmod") and token.head == tree.root
        is_side = (
            is_time
            or (token.relation == "appos" and tree.language != "zh")
            or (
                token.relation == "obl"
                and has_core
                and bool(re.match("(in|on|at|during|в|на|после|во время) ", phrase))
            )
        )
        is_adjective = (
            token.relation == "amod" and index < token.head and tree.tokens[token.head].upos == "NOUN"
        )
        is_adjective = is_adjective and _is_ornament(tree, index)
        is_plain = not re.search(r"[-()\"«»（）《》]", tree.text[max(start - 1, 0) : end + 1])
        if (
            (is_side or is_adjective)
            and is_plain
            and not ESSENTIAL.search(phrase)
            and end - start < len(tree.text) / 3
        ):
            commas = (
                token.relation == "appos"
                and tree.text[end : end + 1] == ","
                and tree.text[:start].endswith(", ")
            )
            yield tree.edited(((start - 2, end + 1), "") if commas else ((start, end), ""))


def _is_ornament(tree: Tree, adjective: int) -> bool:
    """Not a rank, a comparison or the very thing that the sentence asserts or denies."""
    token = tree.tokens[adjective]
    is_ranked = (
        token.feats.get("Degree", "Pos") != "Pos"
        or "NumType" in token.feats
        or token.form[0] in "0123456789最"
    )
    return not (is_ranked or token.head == tree.root or DENIAL.search(tree.text))


def _transitives(tree: Tree) -> Iterator[tuple[int, int, int]]:
    """Each active verb with its subject before it and a noun as its object."""
    for verb, token in enumerate(tree.tokens):
        subjects, things = tree.children(verb, "nsubj"), tree.children(verb, *OBJECTS)
        if token.upos == "VERB" and len(subjects) == len(things) == 1 and subjects[0] < verb < things[0]:
            is_plain = not STATIVE.fullmatch(token.lemma) and not tree.children(verb, "iobj")
            if (
                is_plain
                and tree.tokens[things[0]].upos in NOMINAL
                and not re.search("[,]", tree.phrase(things[0]))
            ):
                yield verb, subjects[0], things[0]


def _declined(tree: Tree, head: int, case: str) -> str:
    """A Russian noun phrase in another case, or nothing where that is beyond these rules."""
    if tree.children(head, "conj", "nummod", "nummod:gov", "acl", "appos"):
        return ""
    agreeing, words = {head, *tree.children(head, "amod", "det", "flat:name", "flat")}, []
    feats = tree.tokens[head].feats
    old_case = {"Nom": "nomn", "Acc": "accs"}.get(feats.get("Case", ""))
    for index in tree.branch(head):
        token = tree.tokens[index]
        word = token.form if token.upos == "PROPN" or index else token.form.lower()
        if index in agreeing:
            parses = [
                parse for parse in parse_russian(word.lower()) if old_case and parse.tag.case == old_case
            ]
            animacy = {"anim" if feats.get("Animacy") == "Anim" else "inan"} if case == "accs" else set()
            form = parses and (parses[0].inflect({case, *animacy}) or parses[0].inflect({case}))
            if not form:
                return ""
            word = form.word.capitalize() if word[0].isupper() else form.word
        words.append(word + " " * token.space_after)
    return "".join(words).strip()
