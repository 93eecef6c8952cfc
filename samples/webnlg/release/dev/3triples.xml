<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="SportsTeam" eid="Id1" size="3">
      <modifiedtripleset>
        <mtriple>Marnholt_Athletic | ground | Foundry_Stadium</mtriple>
        <mtriple>Marnholt_Athletic | numberOfMembers | 3941</mtriple>
        <mtriple>Marnholt_Athletic | league | Coastal_League</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Marnholt Athletic has its ground at Foundry Stadium. It plays in the Coastal League and has 3941 members.</lex>
    </entry>
    <entry category="City" eid="Id2" size="3">
      <modifiedtripleset>
        <mtriple>Ostrelle | populationTotal | 112419</mtriple>
        <mtriple>Ostrelle | country | Estmark</mtriple>
        <mtriple>Ostrelle | foundingYear | 1603</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Ostrelle is located in Estmark. It was founded in 1603 and has a population of 112419.</lex>
      <lex comment="good" lid="Id2">Ostrelle is in Estmark. It was founded in 1603 and has a population of 112419.</lex>
    </entry>
    <entry category="City" eid="Id3" size="3">
      <modifiedtripleset>
        <mtriple>Dunmarrow | populationTotal | 110934</mtriple>
        <mtriple>Dunmarrow | foundingYear | 1553</mtriple>
        <mtriple>Dunmarrow | country | Caldonia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Dunmarrow is located in Caldonia. It was founded in 1553 and has 110934 inhabitants.</lex>
      <lex comment="good" lid="Id2">Dunmarrow is located in Caldonia. It was founded in 1553 and has a population of 110934.</lex>
    </entry>
    <entry category="Building" eid="Id4" size="3">
      <modifiedtripleset>
        <mtriple>Amber_Court_North | floorCount | 6</mtriple>
        <mtriple>Amber_Court_North | location | Pellinor</mtriple>
        <mtriple>Amber_Court_North | owner | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Amber Court North is in Pellinor. It has 6 floors and is owned by Northgate Group.</lex>
      <lex comment="good" lid="Id2">Amber Court North is in Pellinor. It has 6 floors and belongs to Northgate Group.</lex>
    </entry>
    <entry category="City" eid="Id5" size="3">
      <modifiedtripleset>
        <mtriple>Lúmara | country | Tavria</mtriple>
        <mtriple>Lúmara | foundingYear | 1344</mtriple>
        <mtriple>Lúmara | populationTotal | 454851</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lúmara is in Tavria. It was established in 1344 and has 454851 inhabitants.</lex>
      <lex comment="good" lid="Id2">Lúmara is located in Tavria. It was founded in 1344 and has a population of 454851.</lex>
    </entry>
  </entries>
</benchmark>
