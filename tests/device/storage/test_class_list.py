"""Lists of players as teachers and schools really write them."""

import io

import openpyxl
import pytest

from dicewise.device.storage.class_list import Listed, Told, read_class_list, read_list
from dicewise.device.storage.list_preview import preview
from dicewise.device.storage.list_rows import cut_file
from dicewise.device.storage.players import Pupil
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


def read(data, **told):
    return read_list(cut_file(data.encode() if isinstance(data, str) else data, "list"), Told(**told))


def found(reading):
    return [f"{one.name} {one.class_name}".strip() for one in reading.sure()]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "Username (USERNAME),Full name (FULL_NAME),User type (USER_TYPE),Learner enrollment (ENROLLED_IN)\n"
            "ada,Ada King,LEARNER,4A\nbo,Bo Li,LEARNER,4A",
            ["Ada King 4A", "Bo Li 4A"],
        ),
        ("Nombre,Apellido(s),Grupos\nInés,Gil Rey,4A\nInés,Paz Sol,4A", ["Inés Gil Rey 4A", "Inés Paz Sol 4A"]),
        ("Nombre;Primer apellido;Segundo apellido\nInés;Gil;Rey", ["Inés Gil Rey"]),
        ("Familienname;Vorname;Matrikelnummer\nKlein;Ida;1\nRoth;Ida;2", ["Ida Klein", "Ida Roth"]),
        ("Nom,Prenom,Formation\nPetit,Zoé,4A", ["Zoé Petit 4A"]),
        ('Student,SIS Login ID,Section\n  Points Possible,,\n"King, Ada",ak,4A\n"Student, Test",t,4A', ["Ada King 4A"]),
        ("role,givenName,familyName\nstudent,Ada,King\nteacher,Jo,Hart\nguardian,Al,King", ["Ada King"]),
        ("Имя\nЮлия Лядова", ["Юлия Лядова"]),
        ('Name,Homeroom\n"Hart, Page",4A', ["Page Hart 4A"]),
        ('Name\n"King, Ned, Jr."\n"Li Jr., Bo"', ["Ned King Jr.", "Bo Li Jr."]),
        ("Page Turner\nCount Basie\n007", ["Page Turner", "Count Basie", "007"]),
        ("Name\nAda&nbsp;King\nNiamh O&#39;Dare", ["Ada King", "Niamh O'Dare"]),
    ],
    ids=lambda each: str(each)[:20],
)
def test_the_lists_of_school_systems(text, names):
    assert found(read(text)) == names


def test_every_line_that_gives_nobody_is_named():
    assert read("Class 4A,\nName,Role\nAda,student\nJo,teacher\n,student\nTotal,3").skipped == [
        "line 1, above the heading: 'Class 4A'",
        "line 2, the heading: 'Name, Role'",
        "line 4, not a pupil but 'teacher': 'Jo, teacher'",
        "line 5, no name: 'student'",
        "line 6, a total or a page number: 'Total, 3'",
    ]


def test_a_workbook_is_read_with_a_class_to_a_sheet():
    one = workbook(List=[["ID", "Name", "Extra time"], [7, "Ada", 30.0]])
    assert read(one).sure() == [Listed("Ada", "7", extra_seconds=30)]
    assert found(read(workbook(Oak=[["Name"], ["Ada"]], Elm=[["Name"], ["Bo"]]))) == ["Ada Oak", "Bo Elm"]


def test_a_number_as_a_spreadsheet_respells_it():
    assert read("ID,Name,Extra time\n1.001E+03,Ada,3.0E+01").sure() == [Listed("Ada", "1001", extra_seconds=30)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("King, Ada", "line 1: is this one name or several"),
        ("Isim,Aile\nAli,Kaya\nCan,Demir", "is column 2, with 'Kaya', a part of the name"),
        ("Class\n4A\n4A", "which column has the names"),
        ("Name\nŁukasz Bąk".encode("cp1250"), "line 2: .* garbled.* CSV UTF-8"),
        ("Name\nЮлия Лядова".encode("cp1251"), "line 2: .* garbled.* CSV UTF-8"),
        ("Name\nZoÃ« Li", "line 2: .* garbled"),
        (workbook(List=[["Ada"]])[:-40], "damaged, or is not an Excel workbook"),
        (b"\xd0\xcf\x11\xe0 and so on", "an old or locked Excel file"),
    ],
    ids=lambda each: ascii(each)[:20],
)
def test_a_file_is_refused_where_it_would_be_a_guess(data, cause):
    with pytest.raises(BadInput, match=cause):
        read(data).sure()


def test_the_teacher_says_which_column_and_which_line():
    text = "Isim,Aile,Sinif\nAli,Kaya,4A\nCan,Demir,4B"
    for columns in ("first,last,class", "class=Sinif, first=isim, last=2"):
        assert found(read(text, columns=columns)) == ["Ali Kaya 4A", "Can Demir 4B"]
    assert found(read(text, columns="first,last", class_name="5C", without={1})) == ["Can Demir 5C"]
    assert found(read("King, Ada", columns="last,first")) == ["Ada King"]
    assert found(read("Ada\nTotal Eclipse", keeping={1})) == ["Ada", "Total Eclipse"]
    assert found(read("Dalta\nAda", heading_line=1, columns="name")) == ["Ada"]


def test_the_preview_says_who_is_new_who_moves_and_who_may_be_another_classs():
    known = [Pupil(1, "Ada", class_name="4A"), Pupil(2, "Sam", class_name="4B"), Pupil(3, "Cy")]

    def shown(**told):
        lines = preview(read("Ada\nSam\nCy\nDi", class_name="4a", **told), known)["lines"]
        return [(one["known"], one["was_in"], one["namesake_in"]) for line in lines for one in line["players"]]

    assert shown() == [(True, None, None), (False, None, "4B"), (True, "", None), (False, None, None)]
    assert shown(moved={1})[1] == (True, "4B", None)


def test_the_preview_spells_a_class_as_it_will_be_kept():
    lines = preview(read("Name,Class\nBo,4a\nCy,5C\nDi,5c"), [Pupil(1, "Ada", class_name="4A")])["lines"]
    assert [one["class_name"] for line in lines for one in line["players"]] == ["4A", "5C", "5C"]
