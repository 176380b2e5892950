import multiprocessing
import os
import random
import signal
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import polywer
from polywer import chunks, parallel
from polywer.align.aligner import aligner_for
from polywer.errors import LostWorkerError

WORDS = {"en": "it's is has 21 twenty one $5 dollars cats um", "ja": "子供 子ども 21 二十一 人 橋 はし が"}


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_CHARACTERS", 500)
    monkeypatch.setattr(parallel, "SECONDS_ALONE", 0)


def scored(lang="en", on_row=lambda row: None, **options):
    rng, rows = random.Random(1), []
    sides = [[" ".join(rng.choices(WORDS[lang].split(), k=6)) for _ in range(600)] for _ in range(2)]
    return polywer.score(*sides, lang=lang, on_row=lambda row: (rows.append(row), on_row(row)), **options), rows


def process_id(_):
    return os.getpid()


def test_processes_give_the_result_of_one():
    assert scored(jobs=2) == scored()


def test_processes_start_only_when_asked_and_only_for_enough_work(monkeypatch):
    assert set(parallel.ordered_map(process_id, range(9))) == {os.getpid()}
    assert set(parallel.ordered_map(process_id, range(9), jobs=2)) > {os.getpid()}
    monkeypatch.setattr(parallel, "SECONDS_ALONE", 60)
    assert set(parallel.ordered_map(process_id, range(9), jobs=2)) == {os.getpid()}
    assert os.getpid() not in set(parallel.ordered_map(process_id, range(9), jobs=2, is_long=True))


def test_outcomes_keep_their_order_and_an_error_comes_in_its_place():
    def slow_for_some(number):
        time.sleep(0.02 * (number % 7 == 1))
        return 1 / (30 - number)

    outcomes = []
    with pytest.raises(ZeroDivisionError):
        outcomes.extend(parallel.ordered_map(slow_for_some, range(40), jobs=3))
    assert outcomes == [1 / (30 - number) for number in range(30)]
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_halfway_through_its_answer_is_noticed():
    def answer(number):
        if number == 2:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            time.sleep(0.05)
        return bytes(5_000_000 * (number == 2))  # More than a pipe holds.

    with pytest.raises(LostWorkerError):
        for _ in parallel.ordered_map(answer, range(9), jobs=2):
            time.sleep(0.2)


def test_spawned_processes_give_the_same_result():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert scored(jobs=pool, metrics="cer,critical") == scored(metrics="cer,critical")


@pytest.mark.parametrize("lang", WORDS)
def test_threads_share_an_aligner(lang):
    aligner_for.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert scored(lang, jobs=pool) == scored(lang)


def test_a_dask_cluster_survives_a_killed_worker(needs):
    needs("distributed")
    from distributed import Client, LocalCluster

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        workers = list(client.run(os.getpid).values())

        def kill_a_worker(row):
            if row.id == "50":
                os.kill(workers.pop(), signal.SIGKILL)

        with parallel.dask_executor(cluster.scheduler_address) as executor:
            assert scored(on_row=kill_a_worker, jobs=executor) == scored()
        assert len(workers) == 1
