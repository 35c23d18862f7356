"""Bad input, exceptions, Ctrl-C, threads, and dropping things in any order."""

import ctypes
import gc
import itertools
import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import hitblow
from support import FolderTest, lowest, small


def endless():
    """A game whose exact search would outlast any test."""
    return hitblow.Game("mastermind", length=5, symbols=6)


class Mine(BaseException):
    pass


def fail(_):
    raise Mine


class BadInput(FolderTest):
    def test_messages_name_the_cause(self):
        game = small()
        cases = [(lambda: hitblow.Game("chess"), "chess"),
                 (lambda: hitblow.Game("mastermind", length=0), "--length takes .* from 1"),
                 (lambda: hitblow.Game("mastermind", length=2**32 + 4), "from 1 to 16"),
                 (lambda: hitblow.Game("mastermind", length=17), "16"),
                 (lambda: hitblow.Game("mastermind", symbols=256), "255"),
                 (lambda: hitblow.Game(secrets=[]), "no codes"),
                 (lambda: hitblow.Game(secrets=["12", "123"]), "has length 2"),
                 (lambda: hitblow.Game(secrets=["12\0", "13"]), "null character"),
                 (lambda: hitblow.Game(secrets=["cat", float("nan")]), "entry 2"),
                 (lambda: hitblow.Game(secrets="absent.txt"), "absent.txt"),
                 (lambda: hitblow.Game(guesses="any"), "distinct, all, secrets, possible"),
                 (lambda: hitblow.Game(weights={}), "no row for the secret"),
                 (lambda: hitblow.Game(weights={"0123": float("nan")}), "not a number"),
                 (lambda: hitblow.Game(weights={"0123": -1}), "negative"),
                 (lambda: hitblow.load("absent.csv"), "absent.csv"),
                 (lambda: game.policy("best"), "optimal-worst"),
                 (lambda: game.policy(max_depth=0), "from 1"),
                 (lambda: game.policy(time_limit=0), "above 0"),
                 (lambda: game.policy(memory="lots"), "512M"),
                 (lambda: game.policy(lambda _: "009"), "out of range"),
                 (lambda: game.policy(lambda _: "000"), "never ends"),
                 (lambda: game.policy().guess(game.start().after("333", "0H0B")), "no guess"),
                 (lambda: game.policy("entropy", certificate="c"), "no certificate"),
                 (lambda: game.policy(lowest, certificate="c"), "no certificate"),
                 (lambda: game.policy(after="000=0H0B", certificate="c"), "with --after"),
                 (lambda: game.start().rank(guess=[]), "empty"),
                 (lambda: game.start().rank(top=0), "from 1"),
                 (lambda: game.start().split("01"), "has 2 symbols"),
                 (lambda: game.start().after("000", "0H1B"), "no secret .* 000=0H1B"),
                 (lambda: game.start().after("000", "many"), "many"),
                 (lambda: hitblow.Game().start().after("0011", "0H0B"), "repeats a symbol")]
        for call, words in cases:
            with self.subTest(words):
                self.assertRaisesRegex(hitblow.Error, words, call)

    def test_wrong_types(self):
        game = small()
        for call in (lambda: hitblow.Game(secrets=[823, 915]), lambda: hitblow.Game(hard="no"),
                     lambda: hitblow.Game(secrets={"cat": 2, "dog": 1}),
                     lambda: hitblow.Game(weights=[1, 2]), lambda: hitblow.Game(length=4.5),
                     lambda: game.policy(lambda _: None), lambda: game.policy(3),
                     lambda: game.policy(ties=True),
                     lambda: game.policy(depth=3), lambda: game.policy(progress=True),
                     lambda: game.start().split(12), hitblow.Position,
                     lambda: hitblow.load("any.csv", colour=3)):
            self.assertRaises(TypeError, call)


class Stopping(FolderTest):
    def test_a_functions_exception_comes_through(self):
        self.assertRaises(Mine, small().policy, fail)
        self.assertRaises(Mine, small().policy, lowest, progress=fail)
        self.assertRaises(Mine, endless().policy, progress=fail)
        self.assertRaises(Mine, endless().start().rank, progress=fail)

    def test_progress_may_end_a_search_with_the_best_so_far(self):
        reports = []

        def until_there_is_one(progress):
            reports.append(progress)
            return progress.best is None
        policy = endless().policy("optimal-average", time_limit=float("inf"),
                                  progress=until_there_is_one)
        self.assertFalse(policy.proven)
        self.assertLessEqual(policy.total, reports[-1].best)
        self.assertRaises(hitblow.Unfinished, endless().analyze, progress=lambda _: False)
        self.assertRaises(TimeoutError, endless().analyze, time_limit=1e-9)

    def test_a_ranking_that_is_cut_short_keeps_its_rows(self):
        """After this reply the likeliest guesses take moments, and all of them many seconds."""
        position = endless().start().after("00112", "1H1B")
        with self.assertRaises(hitblow.Unfinished) as raised:
            position.rank(threads=1, progress=lambda progress: progress.fraction < 0.01)
        best = raised.exception.rows[0]
        self.assertEqual(position.rank(guess=best["guess"]), [best])

    def test_ctrl_c_ends_a_search_and_leaves_the_game_usable(self):
        """The signal comes from a thread, which can run only if the search lets go of the GIL."""
        self.addCleanup(signal.signal, signal.SIGINT,
                        signal.signal(signal.SIGINT, signal.default_int_handler))
        game = endless()
        for search in (game.policy, game.analyze, game.start().rank):
            begun = threading.Event()
            threading.Thread(target=lambda: begun.wait() and os.kill(os.getpid(),
                                                                     signal.SIGINT)).start()
            self.assertRaises(KeyboardInterrupt, search, progress=lambda _: begun.set())
        self.assertTrue(game.start().after("01234", "3H2B").policy().proven)

    def test_ctrl_c_ends_a_search_without_progress(self):
        """The signal comes while the library works, so Python meets it on entering a callback."""
        self.addCleanup(signal.signal, signal.SIGVTALRM,
                        signal.signal(signal.SIGVTALRM, signal.default_int_handler))
        game = endless()
        for search in (game.policy, game.analyze, game.start().rank):
            with self.assertRaises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)  # of work, not of the clock
                search()


def bytes_from_malloc():
    class Usage(ctypes.Structure):
        _fields_ = [("figures", ctypes.c_size_t * 10)]
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = Usage
    figures = mallinfo().figures
    return figures[4] + figures[7]  # mapped, and on the heap


class Lifetimes(FolderTest):
    def test_things_may_be_dropped_in_any_order(self):
        for order in itertools.permutations(range(4)):
            kept = []
            game = hitblow.Game("mastermind", length=3, symbols=2)
            total = game.policy().total
            policy = game.policy(lambda position: kept.append(position) or lowest(position))
            held = {0: (game, lambda it: it.policy().total == total),
                    1: (policy, lambda it: it.review() is not None and it.rows()),
                    2: (kept[1], lambda it: it.history[0][0] == "000" and it.rank()),
                    3: (game.start().split("001")["2H0B"], lambda it: it.policy().proven)}
            del game, policy, kept[:]
            for dropped in order:
                del held[dropped]
                self.assertTrue(all(works(it) for it, works in held.values()))

    def test_nothing_leaks(self):
        def use():
            game = hitblow.Game(secrets=["ab", "ba", "bb"], weights={"ab": 1, "ba": 2, "bb": 3})
            policy = game.policy(lowest)
            policy.save("policy.csv")
            hitblow.load("policy.csv", game).review(threads=1, progress=lambda _: None)
            game.start().split("ab")["0H2B"].policy(threads=1, first="ba").row()
            repr([hitblow.load("policy.csv").rows(), game.analyze(threads=1),
                  game.replies(), game.start().rank(threads=1), game.reply_names, game.guesses])
            self.assertRaises(Mine, game.policy, fail)
            self.assertRaises(hitblow.Error, game.policy, then=["ab"], max_depth=0)
            self.assertRaises(TypeError, hitblow.Game, secrets=["ab", 1])

        def usage_after(rounds):
            for _ in range(rounds):
                use()
            gc.collect()
            sys._clear_type_cache()
            return sys.getallocatedblocks(), bytes_from_malloc()
        rounds = 200
        (objects, size), (later_objects, later_size) = usage_after(50), usage_after(rounds)
        self.assertLess(later_objects - objects, rounds / 2)
        self.assertLess(later_size - size, rounds * 32)  # the least that malloc gives

    def test_threads_and_functions_may_search_one_game_at_once(self):
        game = small()
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(set(pool.map(lambda _: game.policy().total, range(12))), {206})
        nested = game.policy(lambda at: at.policy("optimal-average", threads=1).first_guess)
        self.assertEqual(nested.total, 206)
