"""The models as the checks ask them. Each is loaded for the first question that the cache cannot answer."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from cachetools import LRUCache

from evalconsole.engine.common.faults import FaultError, Party
from evalconsole.engine.judges.builtin.runtime.batching import Batcher
from evalconsole.engine.judges.builtin.runtime.cache import AnswerCache
from evalconsole.engine.judges.builtin.runtime.encoders import (
    ENGLISH_ENTAILMENT,
    ENTAILMENT,
    SIMILARITY,
    entailment_logits,
    token_vectors,
)
from evalconsole.engine.judges.builtin.runtime.lexicon import Lexicon
from evalconsole.engine.judges.builtin.runtime.options import Options
from evalconsole.engine.judges.builtin.runtime.scheduling import stepping_aside
from evalconsole.engine.llm.local import TOKENIZER
from evalconsole.engine.llm.local.files import OnDownload, Source, prepare
from evalconsole.engine.llm.local.granite import EARLY_LAYERS, GRANITE, LAYERS
from evalconsole.engine.llm.local.model import LocalModel, Prompt
from evalconsole.engine.llm.local.probe import probe
from evalconsole.engine.llm.local.session import CORES, Floats, Session
from evalconsole.engine.text.locales import Locale

Loaded = TypeVar("Loaded")
Texts = tuple[str, ...]
Compute = Callable[[Session, Sequence[Texts]], list[Floats]]

SMALL_MODELS = (ENGLISH_ENTAILMENT, ENTAILMENT, SIMILARITY)
SURE = 7.0  # log odds; beyond it an entailment model's score means no more
RETRY_SECONDS = 15.0  # until then, checks get the last failure at once
IDLE_SECONDS = 300.0
_MAX_TOKENS = 512  # of the small models
# Bytes of text in a batch. More would gain little, and a text that is too long for the local model must fail alone.
_BATCH = 1500
_ADJACENT = 3  # tokens, about a name
_FORBIDDEN = (
    "This needs the local model, which is switched off (EVALCONSOLE_LOCAL_MODEL). "
    "Have it switched on, or connect a language model."
)


class Inference(NamedTuple):
    """Log odds that the premise entails the hypothesis, and that it contradicts it."""

    entails: float
    contradicts: float


class Alignment(NamedTuple):
    """How well the tokens of each of two texts find their like in the other."""

    replaced: float  # what the few adjacent tokens that do worst lack, if both texts have such
    kept: float  # of the second text's tokens, their mean cosine with the nearest of the first's


class OnDemand(Generic[Loaded]):
    """Loads something when it is first used, and lets it go when it has been idle."""

    def __init__(self, load: Callable[[], Loaded], seats: threading.Semaphore) -> None:
        self._load = load
        self._loaded: Loaded | None = None
        self._failure: FaultError | None = None
        self._used_at = 0.0
        self._lock, self._seats = threading.Lock(), seats

    @contextmanager
    def use(self) -> Iterator[Loaded]:
        with stepping_aside(), self._seats:
            with self._lock:
                if self._failure and time.monotonic() - self._used_at < RETRY_SECONDS:
                    raise FaultError(Party.JUDGE, str(self._failure))
                try:
                    loaded = self._loaded or self._start()
                finally:
                    self._used_at = time.monotonic()
            yield loaded
            self._used_at = time.monotonic()

    def _start(self) -> Loaded:
        try:
            self._loaded, self._failure = self._load(), None
        except FaultError as error:
            self._failure = error
            raise
        threading.Thread(target=self._unload_when_idle, daemon=True).start()
        return self._loaded

    def _unload_when_idle(self) -> None:
        while True:
            time.sleep(IDLE_SECONDS / 10)
            with self._lock:
                if time.monotonic() - self._used_at > IDLE_SECONDS:
                    self._loaded = None
                    return


class Models:
    def __init__(self, options: Options) -> None:
        self._options = options
        self.cache = AnswerCache(options.cache)
        seats = threading.Semaphore(CORES)
        self._small = {source: OnDemand(partial(self._load_small, source), seats) for source in SMALL_MODELS}
        self._lexicons = {source: OnDemand(partial(self._load_lexicon, source), seats) for source in SMALL_MODELS}
        self._local = OnDemand(self._load_local, threading.Semaphore())
        self._inferences = {one: self._batcher(one, entailment_logits) for one in (ENGLISH_ENTAILMENT, ENTAILMENT)}
        self._vectors, self._alignments = (self._batcher(SIMILARITY, one) for one in (_vectors, _alignments))
        self._odds = {
            layers: Batcher(partial(self._read_odds, layers), _share_of_prompts, seats=1)
            for layers in (EARLY_LAYERS, LAYERS)
        }
        self._written: LRUCache[tuple[str, ...], str] = LRUCache(1000)
        self._preparing = threading.Lock()
        self.listeners: set[OnDownload] = set()

    def lexicon(self, locale: Locale) -> Lexicon:
        with self._lexicons[ENGLISH_ENTAILMENT if locale.is_english else SIMILARITY].use() as lexicon:
            return lexicon

    def infer(self, premise: str, hypothesis: str, locale: Locale) -> Inference:
        """Give it passages, not pages."""
        source = ENGLISH_ENTAILMENT if locale.is_english else ENTAILMENT
        entails, neutral, contradicts = self._inferences[source]((premise, hypothesis)).tolist()
        odds = entails - np.logaddexp(neutral, contradicts), contradicts - np.logaddexp(neutral, entails)
        return Inference(*np.clip(odds, -SURE, SURE).tolist())

    def vector(self, text: str) -> Floats:
        """Of length 1. Near vectors are about the same thing, which does not tell yes from no."""
        return self._vectors((text,))

    def cosine(self, one: str, other: str) -> float:
        return float((self.vector(one) * self.vector(other)).sum())  # `@` would wake a pool of BLAS threads

    def alignment(self, one: str, other: str) -> Alignment:
        """Notices one changed name or title, which a whole text's vector hardly does."""
        return Alignment(*self._alignments((one, other)).tolist())

    def odds(self, instructions: str, material: Sequence[str], question: str) -> float:
        """The local model's log odds of Yes against No."""
        return self.odds_of_each(instructions, material, [question])[0]

    def odds_of_each(
        self, instructions: str, material: Sequence[str], questions: Iterable[str], layers: int = EARLY_LAYERS
    ) -> list[float]:
        """Several questions cost little more than one. Those about a whole conversation take all `LAYERS`."""
        self._check_local_is_on()
        prompts = [Prompt.of(instructions, material, question) for question in questions]
        known = {prompt: answer for prompt in prompts if (answer := self.cache.get(_key(prompt, layers)))}
        if unknown := tuple(prompt for prompt in prompts if prompt not in known):
            known |= self._odds[layers].ask(unknown)
        return [float(np.frombuffer(known[prompt], np.float32)[0]) for prompt in prompts]

    def write(self, instructions: str, material: Sequence[str], request: str, opening: str, variant: int) -> str:
        """One line by the local model. It may hold a user's details, so it stays in memory and out of the cache."""
        self._check_local_is_on()
        key = (instructions, *material, request, opening, str(variant))
        with self._local.use() as model:
            if key not in self._written:
                self._written[key] = model.write(Prompt.of(instructions, material, request), opening, variant)
            return self._written[key]

    def _check_local_is_on(self) -> None:
        if not self._options.local_model:
            raise FaultError(Party.JUDGE, _FORBIDDEN)

    def _read_odds(self, layers: int, batch: list[tuple[Prompt, ...]]) -> list[dict[Prompt, bytes]]:
        prompts = list(dict.fromkeys(prompt for asked in batch for prompt in asked))
        with self._local.use() as model:
            found = model.odds(prompts, layers)
        answers = {prompt: np.float32(odds).tobytes() for prompt, odds in zip(prompts, found, strict=True)}
        for prompt, answer in answers.items():
            self.cache.put(_key(prompt, layers), answer)
        return [answers] * len(batch)

    def _batcher(self, source: Source, compute: Compute) -> Callable[[Texts], Floats]:
        """Asks a small model what the cache does not know."""

        def answer(batch: list[Texts]) -> list[bytes]:
            with self._small[source].use() as session:
                answers = [found.astype(np.float16).tobytes() for found in compute(session, batch)]
            for texts, found in zip(batch, answers, strict=True):
                self.cache.put((source.version, *texts), found)
            return answers

        def ask(texts: Texts) -> Floats:
            found = self.cache.get((source.version, *texts)) or batcher.ask(texts)
            return np.frombuffer(found, np.float16).astype(np.float32)

        batcher = Batcher(answer, _share, seats=CORES)
        return ask

    def _load_small(self, source: Source) -> Session:
        self._prepare([source, ENGLISH_ENTAILMENT, SIMILARITY])  # every check needs these two
        return Session(source)

    def _load_lexicon(self, source: Source) -> Lexicon:
        self._prepare([ENGLISH_ENTAILMENT, SIMILARITY])
        return Lexicon(source.converted / TOKENIZER)

    def _load_local(self) -> LocalModel:
        self._prepare([GRANITE])
        return LocalModel()

    def _prepare(self, sources: Sequence[Source]) -> None:
        def report(done: int, total: int) -> None:
            for listener in list(self.listeners):
                with suppress(Exception):  # one caller's broken display must not stop everyone's download
                    listener(done, total)

        if not all(source.converted.is_dir() for source in sources):
            with self._preparing:
                prepare(list(dict.fromkeys(sources)), self._options.folder, report)


def _key(prompt: Prompt, layers: int) -> Texts:
    return (GRANITE.version, "" if layers == LAYERS else probe().version, *prompt.context, prompt.question)


def _share(texts: Texts) -> float:
    return sum(len(text.encode(errors="replace")) for text in texts) / _BATCH


def _share_of_prompts(prompts: tuple[Prompt, ...]) -> float:
    """They have one context, whose instructions are mostly remembered."""
    return _share((*prompts[0].context[1:], *(prompt.question for prompt in prompts)))


def _vectors(session: Session, batch: Sequence[Texts]) -> list[Floats]:
    texts = [session.encode(text)[:_MAX_TOKENS] for (text,) in batch]
    totals = [rows.sum(axis=0) for rows in token_vectors(session, texts)]
    return [total / np.sqrt((total * total).sum()) for total in totals]


def _alignments(session: Session, batch: Sequence[Texts]) -> list[Floats]:
    def alignment(pair: Texts) -> Floats:
        tokens = [session.encode(text)[:_MAX_TOKENS] for text in pair]
        in_context = _cosines(*token_vectors(session, tokens))
        gaps = (np.convolve(1 - in_context.max(axis), np.ones(_ADJACENT)).max() for axis in (0, 1))
        return np.array([min(gaps), _cosines(*map(session.embed, tokens)).max(0)[1:-1].mean()], np.float32)

    return list(map(alignment, batch))


def _cosines(rows: Floats, others: Floats) -> Floats:
    rows, others = (one / np.sqrt((one * one).sum(axis=1, keepdims=True)) for one in (rows, others))
    return np.asarray(np.einsum("ik,jk->ij", rows, others))
