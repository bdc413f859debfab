"""Find the answers that the others outvote, each with the smallest input that shows it.

An accusation needs all of these: an input that is surely valid, a majority, no doubt, the same result in
fresh processes, and no other convention under which the answer would agree with the majority.
"""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from itertools import islice

from msgspec.structs import replace

from golfbench.authoring import Case
from golfbench.cases.code.calls import Code
from golfbench.cases.compare import same_value
from golfbench.cases.probing import Probe, Prober
from golfbench.cases.probing.challenge_code import ChallengeCode
from golfbench.cases.values import kept, size_of
from golfbench.judge.detect import Detector
from golfbench.judge.judge import Judge
from golfbench.judge.plan import Plan, once
from golfbench.judge.runs import first_fault
from golfbench.text import decoded
from golfbench.thread.doubts import Doubts, doubt_of_input
from golfbench.thread.findings import Camp, Dissent, Posted, Split, Vote
from golfbench.thread.polling import Poll, Voter, models_of, polls_of
from golfbench.workspace.challenge import Challenge
from golfbench.workspace.settings import Io

MOST_ROUNDS, MOST_CUTS = 12, 30  # of shrinking, and the inputs that a round tries
WITNESSES = 2  # of the majority, who judge the cuts
MOST_CONFIRMATIONS = 3  # inputs, for one answer
MOST_CONVENTIONS, MOST_AGREED = 8, 40  # that are tried for an accused answer, and on how many inputs


def hold_vote(judge: Judge, challenge: Challenge, answers: Sequence[Posted], count: int) -> Vote:
    """Run the answers, which all pass, on up to `count` probing inputs. Call it on a worker."""
    # A bonus may change what the output is.
    answers = [answer for answer in answers if not answer.reading.entry.config.replaces_output]
    if obstacle := _obstacle(judge, challenge, answers, count):
        return Vote(obstacle=obstacle)
    with ExitStack() as staged:
        voters = [Voter(one, staged.enter_context(judge.program(one.reading.entry))) for one in answers]
        return staged.enter_context(closing(_Election(judge, challenge, voters))).hold(count)


def _obstacle(judge: Judge, challenge: Challenge, answers: Sequence[Posted], count: int) -> str:
    settings, suite = challenge.settings, judge.suite(challenge)
    if not count:
        return "no probing inputs were asked for"
    if len(answers) < 2:
        return "fewer than two competing answers pass"
    if settings.kind in ("fixed", "quine") or all(case.input is None for case in suite.shared()):
        return "the challenge has no input to vary"
    if settings.kind == "random" or suite.reference.facts.has_checker or settings.compare == "picture":
        return "right answers to this challenge may give different outputs"
    if settings.site.bundles_tests or not models_of(suite.shared()):
        return "the challenge has no single cases to make inputs from"
    return ""


def _by_size(poll: Poll) -> tuple[bool, int]:
    return not poll.probe.is_sure, size_of(poll.probe.input)


class _Election:
    def __init__(self, judge: Judge, challenge: Challenge, voters: list[Voter]) -> None:
        self.judge, self.voters, self.settings = judge, voters, challenge.settings
        suite = judge.suite(challenge)
        self.reference, self.cases = suite.reference, suite.shared()
        self.models = models_of(self.cases)
        statement = challenge.statement()
        self.doubts = Doubts(statement, self.cases, has_validator=self.reference.facts.has_validator)
        self.code = ChallengeCode(self.reference, self.cases[0].input)
        self._dissents: dict[tuple[Poll, Voter], Dissent] = {}
        validate = None
        if self.reference.facts.has_validator:
            validate = self.code.validate
        sources = [decoded(voter.program.entry.source) for voter in voters]
        seed = judge.options.seed or 0
        self.prober = Prober(self.cases, statement, self.settings, sources, seed=seed, validate=validate)

    def close(self) -> None:
        self.code.close()

    def hold(self, count: int) -> Vote:
        probes = self.prober.probes(count * 3 // 4, only_sure=True)
        probes += self.prober.probes(count - len(probes))
        if not probes:
            return Vote(obstacle="no new inputs could be made from the cases")
        # Sure ones first, and small ones first, since a slow answer does not get to the end.
        probes.sort(key=lambda probe: (not probe.is_sure, size_of(probe.input)))
        polls = polls_of(self.voters, probes, self.models, cold=self.judge.options.cold)
        dissents = {voter.number: found for voter in self.voters if (found := self._dissent_of(voter, polls))}
        return Vote(
            voters=len(self.voters),
            inputs=len(probes),
            sure_inputs=sum(probe.is_sure for probe in probes),
            outvoted={number: one for number, one in dissents.items() if not one.doubt},
            disputed={number: one for number, one in dissents.items() if one.doubt},
            split=next(filter(None, map(_split_of, polls)), None),
        )

    def _dissent_of(self, voter: Voter, polls: list[Poll]) -> Dissent | None:
        """Its confirmed dissent, or else its first doubtful one."""
        lost = [poll for poll in polls if poll.outvotes(voter)]
        if not lost:
            return None
        suspects = [*islice((poll for poll in lost if self._accuses(poll, voter)), MOST_CONFIRMATIONS)]
        if not suspects:
            return self._dissent(lost[0], voter)
        for suspect in suspects:
            if confirmed := self._confirmed(suspect.probe, voter):
                break
        else:
            return replace(
                self._dissent(suspects[0], voter), doubt="it did not happen again in a fresh process"
            )
        if self._fits_otherwise(voter, confirmed, polls):
            doubt = "it agrees under another convention, which the post's cases do not tell from this one"
            return replace(self._dissent(confirmed, voter), doubt=doubt)
        # The whole thread has the last word on what the witnesses found.
        smallest = self._shrunk(confirmed, voter)
        if smallest is not confirmed.probe:
            confirmed = self._confirmed(smallest, voter) or confirmed
        return self._dissent(confirmed, voter)

    def _dissent(self, poll: Poll, voter: Voter) -> Dissent:
        if (poll, voter) not in self._dissents:  # it may have to run the challenge's `solve`
            self._dissents[poll, voter] = self._fresh_dissent(poll, voter)
        return self._dissents[poll, voter]

    def _fresh_dissent(self, poll: Poll, voter: Voter) -> Dissent:
        expected = poll.case.expected
        failure = voter.program.grader.failure(poll.graded(voter, expected))
        doubt = self.doubts.about(poll.probe, expected, failure.actual, voter.program.entry.language)
        if not doubt and self.reference.facts.has_solver:
            solved = self.reference.ask(Code.expected_for, poll.probe.input)
            if not same_value(solved, expected, self.settings):
                doubt = "the challenge's own solve.py disagrees with the majority"
        reason = ": ".join([failure.reason, *failure.stderr.strip().split("\n")[-1:]]).removesuffix(": ")
        majority = tuple(other.number for other in poll.majority)
        return Dissent(
            poll.probe.input, kept(expected), failure.actual, reason, majority, len(poll.runs), doubt
        )

    def _accuses(self, poll: Poll, voter: Voter) -> bool:
        return poll.probe.is_sure and poll.outvotes(voter) and not self._dissent(poll, voter).doubt

    def _confirmed(self, probe: Probe, voter: Voter) -> Poll | None:
        """The whole vote again, with each answer in a fresh process."""
        (poll,) = polls_of(self.voters, [probe], self.models, cold=True)
        return poll if self._accuses(poll, voter) else None

    def _shrunk(self, poll: Poll, voter: Voter) -> Probe:
        quickest = sorted(poll.majority, key=lambda other: (not other.program.is_function, other.number))
        witnesses = [*{one.answer.post or one.number: one for one in quickest[::-1]}.values()][::-1]
        jury = [voter, *witnesses[:WITNESSES]]
        smallest = poll.probe
        for _ in range(MOST_ROUNDS):
            cuts = self.prober.smaller(smallest.input, MOST_CUTS)
            accusing = [cut for cut in polls_of(jury, cuts, self.models) if self._accuses(cut, voter)]
            if not accusing:
                break
            smallest = min(accusing, key=_by_size).probe
        return smallest

    def _fits_otherwise(self, voter: Voter, lost: Poll, polls: list[Poll]) -> bool:
        """Its convention was a guess from a few cases, and the author may have meant another."""
        entry = voter.program.entry
        if not voter.program.convention.is_detected:
            return False
        agreed = [poll.case for poll in polls if poll.majority and poll.probe.is_sure and voter in poll.runs]
        cases: list[Case] = [lost.case, *self.cases, *agreed[:MOST_AGREED]]
        stager = self.judge.stager(entry.challenge)
        function_io: Io = "function" if entry.language.has_functions else "stdin"
        with (
            stager.program(entry, stager.declared_spec(entry, function_io)) as as_function,
            stager.program(entry, stager.declared_spec(entry, "stdin")) as as_program,
        ):
            detector = Detector(stager.context_for_detecting(entry), as_function, as_program)
            with closing(detector.fitting()) as fitting:
                for program in map(detector.program_under, islice(fitting, MOST_CONVENTIONS)):
                    if not first_fault(program, Plan((once(program, cases),))):
                        return True
        return False


def _split_of(poll: Poll) -> Split | None:
    if poll.majority or not poll.camps or len(poll.camps[0][1]) == len(poll.runs):
        return None
    camps, placed = [], set()
    for output, voters in poll.camps:
        if own := [voter for voter in voters if voter not in placed]:
            camps.append(Camp(kept(output), tuple(voter.number for voter in own)))
            placed.update(own)
    if rest := [voter.number for voter in poll.runs if voter not in placed]:
        camps.append(Camp(None, tuple(rest)))
    return Split(poll.probe.input, tuple(camps), doubt_of_input(poll.probe))
