import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_has_two_packages_and_the_models_with_their_credits(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    tops = {name.partition("/")[0] for name in names if ".dist-info" not in name}
    assert tops == {"wordahead", "wordahead_tools"}
    assert {"wordahead/data/MODELS.md", "wordahead/data/SOURCES.md"} <= set(names)
    for language in ["en", "de", "fi", "ru", "es", "fr", "it", "pt", "nl", "pl", "sv", "uk"]:
        assert f"wordahead/data/{language}.msgpack" in names


def test_the_wheel_predicts_outside_the_checkout_and_loads_no_tool_code(wheel, tmp_path):
    shutil.unpack_archive(wheel, tmp_path, "zip")
    program = """
import os, sys, wordahead.cli, wordahead.lsp.server
assert wordahead.__file__.startswith(os.getcwd())
wordahead.cli.main(["predict", "Thank you very "])
wordahead.cli.main(["predict", "Muchas gracias por la informac"])
assert sys.modules.keys().isdisjoint(["wordahead_tools", "wordfreq"])
"""
    output = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert output.split()[0] == "much"
    assert "información" in output.split()
