<?xml version="1.0"?>
<entries><entry eid="1"><modifiedtripleset><mtriple>A & B | p | &#233;</mtriple><mtriple>c | q | <![CDATA[d]]></mtriple></modifiedtripleset>
<lex><sortedtripleset><striple>c | q | d</striple></sortedtripleset><text>One <!-- c --> &amp; two.</text></lex>
<generatedtripleset><gtriple>a | b | c</gtriple></generatedtripleset></entry></entries>
