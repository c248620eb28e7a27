"""Converted copies of files, and cached sources."""

import os
import subprocess
import sys

from sample_files import CLEAN, NAMES, ROWS, read_source, read_table, run_sql

from tabql.readers import conversion_cache, files, source_cache


def test_a_copy_is_private_current_and_made_again_if_lost(save_workbook, cache_directory):
    first = read_source(save_workbook(S=[["n"], [1]]))
    path = save_workbook(S=[["n"], [2]])
    assert (run_sql(f"FROM {first.sql}"), read_table(path)[1]) == ([(1,)], [(2,)])
    assert os.name == "nt" or cache_directory.stat().st_mode & 0o077 == 0
    for copy in cache_directory.glob("*.parquet"):
        copy.unlink()
    assert read_table(path)[1] == [(2,)]


def test_expired_copies_and_temporary_directories_are_deleted(cache_directory):
    (cache_directory / "scratch").mkdir(parents=True)
    for name in ("old.txt", "recent.txt", "scratch/draft.txt"):
        (cache_directory / name).write_text(CLEAN, "utf-8")
    for name in ("old.txt", "scratch"):
        os.utime(cache_directory / name, (0, 0))
    with conversion_cache.write_cache_file(cache_directory / "new.txt") as temporary_path:
        temporary_path.write_text(CLEAN, "utf-8")
    assert sorted(path.name for path in cache_directory.iterdir()) == ["new.txt", "recent.txt"]


def test_a_file_is_examined_once_until_it_changes(save_file, monkeypatch):
    calls, read_files = [], files._read_local_files
    monkeypatch.setattr(files, "_read_local_files", lambda *arguments: calls.append(1) or read_files(*arguments))
    monkeypatch.setattr(files, "_MIN_PERSISTED_BYTES", 0)
    first = read_source(path := save_file(CLEAN + "Total,,7,1237.75\n"))
    assert read_source(path) == first and len(calls) == 1
    source_cache._sources.clear()  # As in a new process.
    assert read_source(path) == first and len(calls) == 1
    assert read_source(save_file(CLEAN + "Total,,8,9999.9999\n")).warning


def test_clearing_deletes_every_copy_and_files_stay_readable(save_file, save_workbook, cache_directory):
    paths = [save_workbook(S=[NAMES, *ROWS]), save_file(CLEAN.encode("utf-16"))]
    assert all(read_source(path) for path in paths) and any(cache_directory.iterdir())
    conversion_cache.clear_conversion_cache()
    assert not cache_directory.exists()
    assert [read_table(path) for path in paths] == [(NAMES, ROWS)] * 2


def test_ephemeral_copies_are_private_and_deleted_at_exit(save_file, save_workbook, tmp_path):
    script = """if True:
        import os, pathlib, sys, duckdb
        from tabql.database.connection import Database
        from tabql.readers.files import read_file_source
        for path in sys.argv[1:]:
            read_file_source(Database(duckdb.connect(), is_ephemeral=True), path)
        [directory] = pathlib.Path(os.environ["TMPDIR"]).iterdir()
        print(oct(directory.stat().st_mode & 0o777), *sorted(path.suffix for path in directory.iterdir()))"""
    paths = [save_workbook(S=[NAMES, *ROWS]), save_file(CLEAN.encode("utf-16"))]
    (temporary_directory := tmp_path / "temporary").mkdir()
    environment = os.environ | {"TMPDIR": str(temporary_directory), "XDG_CACHE_HOME": str(tmp_path / "xdg")}
    output = subprocess.check_output([sys.executable, "-c", script, *paths], env=environment, text=True)
    assert output.split() == ["0o700", ".parquet", ".txt"]
    assert not any(temporary_directory.iterdir()) and not (tmp_path / "xdg").exists()
