from evalconsole.engine.schema.cases import Golden
from evalconsole.formats.gathering import Found
from evalconsole.formats.registry import reads_document, writes


@reads_document(lambda root: bool(root["riddles"]))
def read_riddles(root, gathering, is_ours):
    for riddle in root["riddles"].items():
        asked, answer = riddle["asked"].text(), riddle["answer"].text()
        turn = {"inputs": [{"text": asked}], "expectations": [{"type": "message", "text": answer}]}
        gathering.add(Found(Golden(name=asked, turns=[turn]), root.findings.document.file))


@writes("test cases", "names", "A list of names", suffix="txt")
def write_names(cases, file):
    file.writelines(f"{case.name}\n".encode() for case in cases)
    return ["All but the names is left out."]
