import io
import re
import struct
from importlib import metadata
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont, TTLibError

from build_scripts import build, crates, notices

# The start of an OpenType font with 8 to 31 tables.
FONT_HEADER = re.compile(rb"\x00[\x08-\x1f](?:\x00\x80\x00\x03|\x01\x00\x00\x04)")
FONT_TAGS = (b"OTTO", b"\x00\x01\x00\x00")
LARGEST_FONT = 4_000_000


def section_of(package):
    return notices.package_section(metadata.distribution(package))


def crate(name, licence):
    return crates.Crate(name=name, version="1.2.3", licence=licence, repository="")


def names_of_fonts_in(binary):
    names = set()
    for header in FONT_HEADER.finditer(binary):
        start = header.start() - 4
        if not binary.startswith(FONT_TAGS, start):
            continue
        try:
            font = TTFont(io.BytesIO(binary[start : start + LARGEST_FONT]), lazy=True)
            names.add(font["name"].getDebugName(4))
        except (TTLibError, KeyError, struct.error):  # other data that happens to begin like a font
            continue
    return names


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    build.write_documents(folder)
    return folder


def test_a_build_carries_the_mit_licence(app):
    licence = (app / "LICENSE.txt").read_text("utf-8")
    assert licence.startswith("MIT License")
    assert "The EpiAge Desktop authors" in licence


@pytest.mark.parametrize(
    "words",
    [
        "\nnumpy ",
        "\net_xmlfile ",  # needed only by a dependency
        "Copyright (c) 2022 Orsolya Pipek",
        "The Noto Sans fonts",
        "The PDFium Authors",
        "\ntypst-pdf ",
        "\nApache-2.0\n",
        "GNU LESSER GENERAL PUBLIC LICENSE\n                       Version 3",
    ],
)
def test_a_build_carries_the_notices_of_its_parts(app, words):
    assert words in (app / "THIRD-PARTY-NOTICES.txt").read_text("utf-8")


def test_test_tools_are_not_among_the_packages():
    assert "pytest" not in [package.name for package in notices.runtime_packages()]


@pytest.mark.parametrize(
    "holder",
    [
        "The PDFium Authors",
        "The Chromium Authors",
        "David Turner",  # FreeType
        "Thomas G. Lane",  # libjpeg
        "The PNG Reference Library Authors",
        "Universite catholique de Louvain",  # OpenJPEG
        "Marti Maria Saguer",  # Little CMS
        "Maxim Shemanarev",  # Anti-Grain Geometry
        "Jean-loup Gailly",  # zlib
    ],
)
def test_qt_pdf_credits_pdfium_and_its_libraries(holder):
    assert holder in section_of("PySide6-Pdf")


def test_every_font_inside_typst_is_named():
    [library] = [file for file in metadata.files("typst") if file.suffix in (".so", ".pyd")]
    fonts = names_of_fonts_in(Path(library.locate()).read_bytes())
    assert "Libertinus Serif Regular" in fonts
    section = section_of("typst")
    assert [font for font in fonts if f"* {font}\n" not in section] == []


@pytest.mark.parametrize("terms", ["SIL OPEN FONT LICENSE", "GUST Font License.", "Bitstream Vera Fonts Copyright"])
def test_the_fonts_inside_typst_come_with_their_terms(terms):
    assert terms in section_of("typst")


@pytest.mark.parametrize(
    ("package", "name", "holder"),
    [("typst", "tiny-skia", "2011 Google Inc."), ("python-calamine", "calamine", "2016 Johann Tuffe")],
)
def test_a_crate_is_listed_with_its_version_and_its_own_licence(package, name, holder):
    section = section_of(package)
    assert re.search(rf"^{name} \d+\.\d+\.\d+ \(", section, re.MULTILINE)
    assert holder in section


def test_crates_that_only_build_a_wheel_are_left_out():
    names = [crate.name for crate in crates.crates_in(metadata.distribution("typst"))]
    assert "pyo3" in names
    assert "pyo3-build-config" not in names


def test_babel_comes_with_the_licence_of_unicodes_data():
    assert "UNICODE LICENSE V3" in section_of("Babel")


@pytest.mark.parametrize("licence", ["MIT", "Apache-2.0 WITH LLVM-exception", "MIT OR Apache-2.0 OR Zlib AND ISC"])
def test_a_new_crate_without_its_licence_text_stops_the_build(licence):
    with pytest.raises(crates.MissingLicence, match="made-up"):
        crates.crate_notices([crate("made-up", licence)])


def test_a_new_crate_that_offers_the_apache_licence_needs_no_text():
    assert "made-up 1.2.3 (MIT OR Apache-2.0)" in crates.crate_notices([crate("made-up", "MIT OR Apache-2.0")])


def test_a_build_over_the_size_limit_is_refused(app, monkeypatch):
    build.check_size(app)
    monkeypatch.setattr(build, "MAX_MEGABYTES", 0.1)
    with pytest.raises(SystemExit, match="larger than"):
        build.check_size(app)
