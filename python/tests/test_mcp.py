"""Does an assistant's job through `thence mcp`, with the official Python client."""

import asyncio
import re

import jsonschema
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


async def assist(session):
    async def call(tool, fails=False, **arguments):
        result = await session.call_tool(tool, arguments)
        (content,) = result.content
        assert result.is_error == fails, content.text
        assert len(content.text.encode()) <= 12_000
        return content.text

    await session.initialize()
    for tool in (await session.list_tools()).tools:
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)
    assert "fire.txt" in await call("list_files")
    assert "not in the folders" in await call("build_chronology", fails=True, paths=["../secret.txt"])
    while (built := await call("build_chronology")).startswith("Still working"):
        pass
    assert built.startswith("Documents read: 161.")

    pages = [await call("get_lines", worth="minor")]
    while more := re.search(r"offset (\d+)\.$", pages[-1]):
        pages.append(await call("get_lines", worth="minor", offset=int(more[1])))
    assert len(pages) > 1 and len(set(re.findall(r"\[(d\d+):", "".join(pages)))) == 161

    lines = await call("get_lines", about=["Ann Wold"], **{"from": "2020"})
    ref, document, start, end = re.search(r"arrested.*\[((d\d+):(\d+)-(\d+))\]", lines).groups()
    assert "Police ⟦arrested⟧ Ann Wold" in await call("read_passage", ref=ref)

    arrest = {"start": int(start), "end": int(end)}
    await call("correct", document=document, pins=[{"event": arrest, "date": "2020-06-09"}])
    assert "all hold" in await call("correct", fails=True, document=document, pins=[{"event": arrest, "date": "2019"}])
    assert "2020-06-09 |" in await call("get_lines", document=document)
    assert ref in await call("ask", question="When was Ann Wold arrested?", document=document)


def test_an_assistant_builds_reads_corrects_and_asks(program, tmp_path):
    case = tmp_path / "case"
    case.mkdir()
    (tmp_path / "secret.txt").write_text("A spy stole the plans.")
    (case / "fire.txt").write_text("A fire destroyed the depot on 3 May 2020. Police arrested Ann Wold.")
    rows = (f"The council opened {i + 2} schools on 3 May {1800 + i}.\n" for i in range(160))
    (case / "history of the schools.csv").write_text("text\n" + "".join(rows))

    async def main():
        server = StdioServerParameters(command=program, args=["mcp", str(case)])
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await assist(session)

    asyncio.run(main())
