"""Lists of players as teachers and schools really write them."""

import pytest

from dicewise.device.storage.class_list import Listed, read_class_list
from dicewise.game.errors import BadInput


@pytest.mark.parametrize(
    "text",
    [
        "Ada King\nZoë O'Neil",
        "Ada King, Zoë O'Neil",
        "1. Ada King\n\n2.  Zoë O'Neil \n",
        "1\tAda King\n2\tZoë O'Neil",
        "Name\nKing, Ada\nO'Neil, Zoë",
        'Class 4B,,\n,,\nNo,Student Name,Teacher name\n1,"King, Ada",Mr X\n2,"O\'Neil, Zoë",Mr X\nTotal,2,',
        "sep=;\nSURNAME;Forename;DOB\nKing;Ada;1/2/2017\n;;\nSURNAME;Forename;DOB\nO'Neil;Zoë;3/4/2017",
        "Pupils\nfirst_name\tlast_name\tParent first name\nAda\tKing\tJo\nZoë\tO'Neil\tAl",
        "Name;Vorname\nKing;Ada\nO'Neil;Zoë",
    ],
)
def test_each_is_the_same_list(text):
    assert read_class_list(text, "list") == [Listed("Ada King"), Listed("Zoë O'Neil")]


def test_ids_levels_and_extra_time():
    text = "Student ID,Name,Level,Extra time (s)\n007,Ada,ADD,30 s\n8.0,Bo,,"
    assert read_class_list(text, "list") == [Listed("Ada", "7", "add", 30), Listed("Bo", "8")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("King,Ada\nNeil,Zoë", "line 1: is this one name or several"),
        ("name,level\nAda,Year 4", "line 2: a level is add, basic, all"),
        ("name,extra time\nAda,25%", "line 2: extra time is 0 to 600"),
        ("name,level\nKing,Ada,add", "line 2: this row has more cells"),
        ("name\n" + "A" * 61, "line 2: a name is 1 to 60"),
        ("name,level\n", "no names"),
        ('"Ada\nBo\nCy', "a quote is never closed"),
        ("Ada\n" * 2001, "more than 2,000"),
    ],
    ids=lambda text: text[:20],
)
def test_what_is_in_doubt_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_class_list(text, "list")
