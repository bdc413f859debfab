"""Turn a run into an answer. Nothing else reads a driver's reply."""

import re
from typing import Any, NamedTuple

from msgspec.structs import replace

from golfbench.authoring import Case
from golfbench.cases.compare import is_structured
from golfbench.cases.output import Answer, Mismatch
from golfbench.execute.convention import sequence
from golfbench.execute.convention.context import ConventionContext
from golfbench.execute.convention.conversion import Unconvertible
from golfbench.execute.convention.encoder import arguments_for
from golfbench.execute.convention.forms import backwards, only_character, shifted
from golfbench.execute.convention.spec import ConventionSpec, Origin, Results
from golfbench.execute.run import Reply, ReplyKind, Run
from golfbench.long_integers import TooLong, encode_json, json_text, text_of
from golfbench.text import SPACES, decoded
from golfbench.workspace.phrases import BY_CRASH, FIXED_SIDE, AnswerSource, Truth

ACCEPTED = {
    Results.JSON: {ReplyKind.VALUE},
    Results.ITERABLES: {ReplyKind.VALUE, ReplyKind.LOOSE},
    Results.ANY_DATA: {ReplyKind.VALUE, ReplyKind.LOOSE, ReplyKind.FOREIGN, ReplyKind.SET},
}
NOT_PLAIN = {
    ReplyKind.LOOSE: "an iterator or bytes, where lists are wanted",
    ReplyKind.SET: "it holds a set",
    ReplyKind.FOREIGN: "it holds a value of a type that JSON lacks, such as a fraction",
}


class NoAnswer(Exception):
    """The run gave nothing to judge. Without a message, its crash says it all."""


class Given(NamedTuple):
    """What a run gave, before it is read as any type."""

    value: Any = None  # unless it is printed
    is_printed: bool = False


PRINTED = Given(is_printed=True)


class Decoder:
    def __init__(self, spec: ConventionSpec, context: ConventionContext) -> None:
        self.spec = spec
        self.output = spec.output
        self.context = context
        self._converter = replace(
            context.converter, text=spec.output.text, needs_brackets=spec.output.needs_brackets
        )

    def answer(self, case: Case, run: Run) -> Answer | Mismatch:
        """What a run that was not cut short gave, or why it gave nothing that could be judged."""
        try:
            given = self._given(case, run)
        except NoAnswer as error:
            return Mismatch(str(error))
        if self.spec.origin != Origin.DETECTED:
            if given.is_printed:
                return Answer(run.stdout, files=run.files, recording=run.frames)
            return Answer(returned=True, value=given.value)
        if given.is_printed:
            given = Given(self._printed(case, run), is_printed=True)
        try:
            value = self._converted(case, run, given)
        except (NoAnswer, TooLong) as error:
            return Mismatch(str(error))
        except Unconvertible as error:
            if given.is_printed:
                return Mismatch(f"the output is not {error}", actual=given.value)
            return Mismatch(f"the result is not {error}", actual=given.value)
        except RecursionError:
            return Mismatch("the result is nested too deeply")
        if self.output.character is not None and isinstance(value, str):
            value = self._redrawn(case, value)
        if self.output.first_index is not None:
            value = shifted(value, self.context.first_index - self.output.first_index)
        return Answer(run.stdout, returned=True, value=value, files=run.files)

    def as_given(self, case: Case, run: Run) -> Answer | None:
        """What it returned, else printed, else made of its argument, whatever the convention asks for."""
        reply = run.reply
        if reply and reply.kind == ReplyKind.ODD:
            return None
        if reply and reply.kind == ReplyKind.SET and isinstance(reply.value, list):
            return Answer(returned=True, value=sorted(reply.value, key=encode_json))
        if reply and reply.kind in ACCEPTED[Results.ANY_DATA]:
            return Answer(returned=True, value=reply.value)
        is_silent = reply and reply.kind == ReplyKind.NONE and not run.stdout.strip()
        if reply and reply.arguments and is_silent and self._may_hold_answer(case, reply):
            return Answer(returned=True, value=reply.arguments[0])
        return Answer(run.stdout, files=run.files)

    def token(self, case: Case, run: Run) -> str | None:
        """What it gave, as a text to match with the values that it has chosen for its answers."""
        try:
            value, is_printed = self._given(case, run)
        except NoAnswer:
            return None
        if is_printed:
            return decoded(run.stdout).strip(SPACES)
        if run.reply and run.reply.kind == ReplyKind.ODD:
            return None
        if isinstance(value, int | float) and value == int(value):  # 1, 1.0 and True are one value
            value = int(value)
        return json_text(value)

    # What it gave

    def _given(self, case: Case, run: Run) -> Given:
        if self.output.truth in BY_CRASH:
            return Given(bool(run.crash))
        source = self.output.source or self._source_used(case, run)
        reply = run.reply
        if source == AnswerSource.PRINTED:
            self._require_output(run)
            return PRINTED
        if reply is None or reply.kind == ReplyKind.CRASH:
            raise NoAnswer("")
        if source == AnswerSource.RETURNED:
            return Given(self._returned(reply))
        left = reply.arguments or []
        if self.output.argument >= len(left):
            raise NoAnswer("it left its argument as something that is not plain data")
        return Given(left[self.output.argument])

    def _printed(self, case: Case, run: Run) -> str:
        """Without the marks that its language puts around a value, unless the case asks for such marks."""
        text, marks = decoded(run.stdout), self.context.language.print_marks
        if not marks or self.context.settings.kind == "quine" or re.search(marks, text_of(case.expected)):
            return text
        return re.sub(marks, "", text)

    def _source_used(self, case: Case, run: Run) -> AnswerSource:
        """Whether the answer was returned, printed or left in place. A declared convention allows each."""
        reply = run.reply
        has_printed = bool(run.stdout.strip())
        if reply is None:
            return AnswerSource.PRINTED
        if is_structured(case) or reply.kind not in (ReplyKind.NONE, ReplyKind.CRASH):
            return AnswerSource.RETURNED
        if has_printed:  # like a program, a function may crash after printing the answer
            return AnswerSource.PRINTED
        if reply.kind == ReplyKind.CRASH:
            return AnswerSource.RETURNED
        if self._may_hold_answer(case, reply):
            return AnswerSource.IN_PLACE
        return AnswerSource.PRINTED

    def _may_hold_answer(self, case: Case, reply: Reply) -> bool:
        """Whether its first argument is a list, or else has been changed."""
        if not reply.arguments or reply.arguments[0] is None:
            return False
        first = reply.arguments[0]
        return isinstance(first, list) or [first] != arguments_for(self.spec, self.context, case)[:1]

    def _require_output(self, run: Run) -> None:
        if self.spec.origin == Origin.DECLARED or run.stdout.strip():
            return
        if self.spec.origin == Origin.BUNDLE:
            raise NoAnswer("it printed nothing")
        if run.crash:  # a crash is no empty output
            raise NoAnswer("")

    def _returned(self, reply: Reply) -> Any:
        if reply.kind == ReplyKind.NONE:
            return None
        if self.output.truth:  # whatever it is, its language says whether it is truthy
            return reply.value
        if reply.kind not in ACCEPTED[self.output.results]:
            raise NoAnswer(f"its result is not plain data: {NOT_PLAIN.get(reply.kind, reply.value)}")
        if reply.kind == ReplyKind.SET and not self.context.settings.is_unordered:
            raise NoAnswer("its result is a set, and the order matters")
        return reply.value

    # What that means

    def _converted(self, case: Case, run: Run, given: Given) -> Any:
        kind = self.context.settings.kind
        if self.output.truth in (Truth.TWO_VALUES, Truth.OWN_VALUES):
            return self._meaning(case, run)
        if kind == "decision":
            return self._decision(case, run, given)
        if sequence.is_endless(self.spec, self.context) or self.spec.input.counts_terms:
            return self._term(case, run, given)
        if kind == "quine":
            return given.value
        if case.expected is None:  # a checker decides, and there is no type to read it as
            if given.is_printed:
                return given.value.removesuffix("\n")
            return given.value
        read = self._converter.printed if given.is_printed else self._converter.value
        if self.output.is_reversed:
            return backwards(read(given.value, backwards(case.expected)))
        return read(given.value, case.expected)

    def _redrawn(self, case: Case, picture: str) -> str:
        """With the entry's character and the cases' own exchanged, so that a mix of the two stays wrong."""
        usual = self.context.free_character
        own = self.output.character or only_character([picture])
        if not own or not usual:
            return picture
        redrawn = picture.translate({ord(own): usual, ord(usual): own})
        if isinstance(case.expected, str):
            return str(self._converter.value(redrawn, case.expected))
        return redrawn

    def _meaning(self, case: Case, run: Run) -> Any:
        """The answer for which it has chosen the value that it gave."""
        token, values = self.token(case, run), self.output.values
        if token is None or token not in values:
            count = "two" if len(values) == 2 else len(values)
            raise Unconvertible(f"one of its {count} values, {' and '.join(map(repr, values))}")
        return self.context.answers_under(self.output.truth)[values.index(token)]

    def _decision(self, case: Case, run: Run, given: Given) -> bool:
        truth, values = self.output.truth, self.output.values
        if truth in FIXED_SIDE:
            return (self.token(case, run) in values) == FIXED_SIDE[truth]
        if truth in BY_CRASH:
            return bool(given.value) == (truth == Truth.CRASH_IS_TRUTHY)
        return self._is_truthy(run.reply, given) != (truth == Truth.SWAPPED)

    def _is_truthy(self, reply: Reply | None, given: Given) -> bool:
        falsy = self.context.language.falsy
        if given.is_printed:
            return given.value.strip(SPACES) not in falsy
        if reply and reply.is_truthy is not None:
            return reply.is_truthy
        if reply and reply.kind == ReplyKind.ODD:
            raise Unconvertible("truthy or falsy")
        if isinstance(given.value, bool | None):
            return bool(given.value)
        return text_of(given.value) not in falsy

    def _term(self, case: Case, run: Run, given: Given) -> Any:
        """The case's term among many. Those before it must be right too, as far as they are known."""
        context, converter = self.context, self._converter
        place = sequence.place_of(case, context)
        terms = given.value
        wanted = place
        description = f"a list of {place} terms"
        if sequence.is_endless(self.spec, context) and given.is_printed:
            if not run.is_endless and not run.crash:
                raise NoAnswer("it stopped, and a sequence without input must go on for ever")
            terms = sequence.whole_terms(terms, case.expected)[:place]
        elif sequence.is_endless(self.spec, context):
            wanted = sequence.terms_to_take(case, context)
            description = "an endless generator"
        if isinstance(terms, str):
            terms = converter.printed(terms, [case.expected])
        if not isinstance(terms, list) or len(terms) != wanted:
            raise Unconvertible(description)
        if context.settings.allowed_error is None:
            for n, known in context.known_terms.items():
                earlier = n - context.first_index
                if 0 <= earlier < place - 1 and converter.value(terms[earlier], known) != known:
                    raise Unconvertible(f"the sequence: term {earlier + 1} is {text_of(known)}")
        return converter.value(terms[place - 1], case.expected)
