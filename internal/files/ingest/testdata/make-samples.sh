#!/bin/sh
# Makes the samples that come from real tools, all from fire.txt.
# Needs pandoc, LibreOffice, Ghostscript, Poppler and Python.
set -eu
cd "$(dirname "$0")"

pandoc fire.txt --from markdown-smart --to docx --output fire.docx
pandoc fire.txt --from markdown-smart --standalone --metadata pagetitle=Fire \
	--metadata date=2024-09-12 --metadata document-css=false --output fire.html
soffice --headless --convert-to pdf fire.docx >/dev/null
gs -q -sDEVICE=pdfimage8 -r20 -o scan.pdf fire.pdf
pdftoppm -r 200 -mono -png -singlefile -H 450 fire.pdf fire
gs -q -sDEVICE=pdfwrite -sOwnerPassword=owner -sUserPassword=user -o locked.pdf scan.pdf

# Two narrow, justified columns, in which a short line does not end a paragraph.
ns=urn:oasis:names:tc:opendocument:xmlns
cat >columns.fodt <<FODT
<?xml version="1.0" encoding="UTF-8"?>
<office:document xmlns:office="$ns:office:1.0" xmlns:text="$ns:text:1.0" xmlns:style="$ns:style:1.0"
 xmlns:fo="$ns:xsl-fo-compatible:1.0" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:style style:name="Standard" style:family="paragraph">
<style:paragraph-properties fo:text-align="justify" fo:margin-bottom="3mm"/></style:style></office:styles>
<office:automatic-styles><style:page-layout style:name="Narrow">
<style:page-layout-properties fo:page-width="11cm" fo:page-height="4cm" fo:margin="7mm">
<style:columns fo:column-count="2" fo:column-gap="8mm"/></style:page-layout-properties>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Narrow"/></office:master-styles>
<office:body><office:text>
$({ printf 'The police report\n\n'; cat fire.txt; } | awk -v RS= '{ print "<text:p text:style-name=\"Standard\">" $0 "</text:p>" }')
</office:text></office:body></office:document>
FODT
soffice --headless --convert-to pdf columns.fodt >/dev/null
rm columns.fodt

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
