#!/bin/sh
# Makes the samples that come from real tools, all from fire.txt.
# Needs pandoc, LibreOffice, Ghostscript and Python.
set -eu
cd "$(dirname "$0")"

pandoc fire.txt --from markdown-smart --to docx --output fire.docx
pandoc fire.txt --from markdown-smart --standalone --metadata pagetitle=Fire \
	--metadata date=2024-09-12 --metadata document-css=false --output fire.html
soffice --headless --convert-to pdf fire.docx >/dev/null
gs -q -sDEVICE=pdfimage8 -r20 -o scan.pdf fire.pdf
gs -q -sDEVICE=pdfwrite -sOwnerPassword=owner -sUserPassword=user -o locked.pdf scan.pdf

python3 - <<'PYTHON'
from email.message import EmailMessage
from email.policy import SMTP
from pathlib import Path

mail = EmailMessage(SMTP)
mail["From"], mail["To"] = "desk@example.org", "editor@example.org"
mail["Subject"], mail["Date"] = "Depot", "Thu, 12 Sep 2024 09:30:00 +0100"
mail.set_content(Path("fire.txt").read_text("utf-8"), charset="windows-1252", cte="quoted-printable")
mail.add_alternative(Path("fire.html").read_text("utf-8"), subtype="html", cte="base64")
Path("fire.eml").write_bytes(mail.as_bytes())
PYTHON
