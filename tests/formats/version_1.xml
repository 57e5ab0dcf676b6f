<?xml version="1.0" encoding="UTF-8"?>
<!-- Users keep files like this one. Never change it: add a new file for a new version. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader>
<fileDesc>
<titleStmt><title>Two letters</title></titleStmt>
<publicationStmt><publisher/><availability><licence>CC0</licence></availability>
</publicationStmt>
<notesStmt>
<note type="name">letters</note>
<note type="annotator">a tagger 1.0</note>
<note type="versification">vul</note>
<note type="work-level">letter</note>
<note type="left-out" n="head">3</note>
</notesStmt>
<sourceDesc><p>Invented</p></sourceDesc>
</fileDesc>
<encodingDesc>
<appInfo><application ident="sutura-tei" version="1"><label>Sutura's word-level TEI</label></application></appInfo>
</encodingDesc>
</teiHeader>
<standOff>
<interpGrp type="clitics">
<interp xml:id="clitics.0">-que</interp>
</interpGrp>
<interpGrp type="relation">
<interp xml:id="relation.0">root</interp>
<interp xml:id="relation.1">conj</interp>
</interpGrp>
</standOff>
<text xml:lang="la"><body>
<div type="collection" n="Ep"><div type="letter" n="1"><ab>
<milestone unit="sentence"/><w xml:id="w1" lemma="salveo" pos="VERB" msd="Mood=Imp" ana="#relation.0">Salve</w><pc>,</pc>
<w xml:id="w2" corresp="#w1" lemma="valeo" pos="VERB" ana="#clitics.0 #relation.1">valeque</w><pc>.</pc>
</ab></div>
<div type="letter" n="2"><ab>
<milestone unit="sentence"/><w xml:id="w3" lemma="venio" pos="VERB" ana="#relation.0">Veni</w><pc>!</pc>
</ab></div>
</div>
</body></text>
</TEI>
