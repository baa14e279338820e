import gettext
import os

from bot.core.catalogue_files import compile_changed


def test_a_catalogue_is_compiled_when_its_text_changes_whatever_its_time(tmp_path):
    source = tmp_path / "de" / "LC_MESSAGES" / "upcard.po"
    source.parent.mkdir(parents=True)
    compiled = source.with_suffix(".mo")
    for word in ("Geben", "Teile"):
        header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
        source.write_text(f'{header}msgid "Deal"\nmsgstr "{word}"\n')
        os.utime(source, (0, 0))
        compile_changed(tmp_path)
        with compiled.open("rb") as file:
            assert gettext.GNUTranslations(file).gettext("Deal") == word
    os.utime(compiled, (1, 1))
    compile_changed(tmp_path)
    assert compiled.stat().st_mtime == 1
