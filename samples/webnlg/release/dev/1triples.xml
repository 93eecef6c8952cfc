<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="Airport" eid="Id1" size="1">
      <modifiedtripleset>
        <mtriple>Cañavel_Airport | operatingOrganisation | Solène_Estates</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Cañavel Airport is run by Solène Estates.</lex>
      <lex comment="good" lid="Id2">Cañavel Airport is operated by Solène Estates.</lex>
    </entry>
    <entry category="Building" eid="Id2" size="1">
      <modifiedtripleset>
        <mtriple>Marble_House | owner | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Marble House belongs to Northgate Group.</lex>
    </entry>
    <entry category="Food" eid="Id3" size="1">
      <modifiedtripleset>
        <mtriple>Harlow_broth | course | Starter</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Harlow broth is served as a starter.</lex>
    </entry>
    <entry category="Food" eid="Id4" size="1">
      <modifiedtripleset>
        <mtriple>Molvé | ingredient | Rice</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Molvé contains rice.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id5" size="1">
      <modifiedtripleset>
        <mtriple>Galdrin_Rovers | foundingYear | 1846</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Galdrin Rovers was established in 1846.</lex>
    </entry>
  </entries>
</benchmark>
