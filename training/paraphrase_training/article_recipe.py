"""The `articles` section of a recipe. The default corpora and counts are the released bundle's."""

from pydantic import Field

from paraphrase_training.corpora.held_out import GroupSplit
from paraphrase_training.fitting import Schedule, Section
from paraphrase_training.networks.classifier import ClassifierShape


class ArticleRecipe(Section):
    """Corpora are folders under the data folder. Any list may be empty, and any count zero."""

    # Article pairs.
    reuse: tuple[str, ...] = ("en/meter",)  # label 1: derived; 0: the same event, written independently
    rewrites: tuple[str, ...] = ("en/onestopenglish",)  # every pair is a rewrite
    translations: tuple[str, ...] = ("zh/wmt-zh-docs",)  # label 1: two translations, aligned by line
    # The package's own model-written essays and reports.
    written: bool = False
    # Single articles.
    events: tuple[str, ...] = ("ru/tg-news-articles",)  # the articles of one `group` report one event
    dated: tuple[str, ...] = ("en/allsides-news", "zh/news-chinanews")  # with a `date`: 2020-04-02
    news: tuple[str, ...] = ("en/bbc-news", "zh/news-thucnews", "zh/news-sogou", "ru/tg-news-articles")
    thesauri: tuple[str, ...] = ("en/wordnet", "zh/cilin", "ru/synonyms-aot")
    # Sentence pairs that are strung into articles: paraphrases, and corpora that translate each other.
    paraphrases: tuple[str, ...] = ("en/qqp", "en/mrpc", "ru/rusimplesenteval")
    parallel: tuple[tuple[str, str], ...] = (("en/stsb", "ru/stsb-ru"), ("en/paws-wiki", "zh/pawsx-zh"))
    # For the final figures only: paraphrases with a test split, and treebanks that translate each other.
    test_paraphrases: tuple[str, ...] = ("en/pan-sentences", "en/mrpc", "ru/rusimplesenteval")
    parallel_treebanks: tuple[str, ...] = ("treebanks/en-pud", "treebanks/zh-pud", "treebanks/ru-pud")

    # Shares of the groups, and counts of generated pairs over all three splits.
    validation_share: float = Field(default=0.15, gt=0, lt=0.5)
    test_share: float = Field(default=0.25, ge=0, lt=0.5)
    split_seed: int = 0
    dated_pairs: int = Field(default=400, ge=0)  # of each answer, from each corpus
    cnpa_pairs: int = Field(default=2000, ge=0)
    edited_pairs: int = Field(default=1200, ge=0)
    planted_pairs: int = Field(default=600, ge=0)
    parted_pairs: int = Field(default=700, ge=0)
    unrelated_pairs: int = Field(default=700, ge=0)
    short_pairs: int = Field(default=900, ge=0)
    long_pairs: int = Field(default=48, ge=0)

    # The share of each named kind of pair that a network learns from. Time goes with these.
    link_shares: dict[str, float] = Field(default_factory=dict)
    paper_shares: dict[str, float] = Field(default_factory=dict)
    hybrid_shares: dict[str, float] = Field(default_factory=dict)
    # How many times a named kind counts in `hybrid`'s grades, and in their calibration.
    hybrid_repeats: dict[str, int] = Field(default_factory=dict)

    # The paper's network. Its `other_features` are the three number flags.
    shape: ClassifierShape = ClassifierShape(
        phrase_similarity=False, similarity_widths=(8, 32, 8), hidden_widths=(64, 32), dropout=0.2
    )
    schedule: Schedule = Schedule(epochs=8, batch_size=64, learning_rate=2e-3, weight_decay=0.05)

    # The small networks that read features: links, checks and `hybrid`.
    width: int = Field(default=32, ge=1)
    members: int = Field(default=5, ge=1)
    link_schedule: Schedule = Schedule(epochs=8, batch_size=512, learning_rate=5e-3, weight_decay=0.05)
    feature_schedule: Schedule = Schedule(epochs=25, batch_size=128, learning_rate=4e-3, weight_decay=0.3)

    @property
    def split(self) -> GroupSplit:
        return GroupSplit(self.split_seed, self.validation_share, self.test_share)

    def pair_settings(self) -> str:
        """The values that decide which pairs there are."""
        networks = {"shape", "schedule", "width", "members", "link_schedule", "feature_schedule"}
        amounts = {"link_shares", "paper_shares", "hybrid_shares", "hybrid_repeats"}
        return self.model_dump_json(exclude=networks | amounts)
