<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="Building" eid="Id1" size="4">
      <modifiedtripleset>
        <mtriple>Willow_Library_North | floorCount | 6</mtriple>
        <mtriple>Willow_Library_North | location | Quillby</mtriple>
        <mtriple>Willow_Library_North | architecturalStyle | Art_Deco</mtriple>
        <mtriple>Willow_Library_North | completionDate | 1905</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Willow Library North is located in Quillby and is built in the Art Deco style. It was finished in 1905 and has 6 floors.</lex>
      <lex comment="good" lid="Id2">Willow Library North is located in Quillby and has the Art Deco style. It was finished in 1905 and has 6 floors.</lex>
    </entry>
    <entry category="Building" eid="Id2" size="4">
      <modifiedtripleset>
        <mtriple>Amber_Hall_North | location | Nørhavn</mtriple>
        <mtriple>Amber_Hall_North | owner | Brightwater_Holdings</mtriple>
        <mtriple>Amber_Hall_North | floorCount | 31</mtriple>
        <mtriple>Amber_Hall_North | architecturalStyle | Baroque</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Amber Hall North is located in Nørhavn and is built in the Baroque style. It has 31 floors and is owned by Brightwater Holdings.</lex>
      <lex comment="good" lid="Id2">Amber Hall North is in Nørhavn and is built in the Baroque style. It has 31 floors and is owned by Brightwater Holdings.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id3" size="4">
      <modifiedtripleset>
        <mtriple>Ulmsted_Athletic | ground | Millpond_Stadium</mtriple>
        <mtriple>Ulmsted_Athletic | foundingYear | 1964</mtriple>
        <mtriple>Ulmsted_Athletic | league | Première_Ligue</mtriple>
        <mtriple>Ulmsted_Athletic | numberOfMembers | 4988</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Ulmsted Athletic has its ground at Millpond Stadium and was established in 1964. It plays in the Première Ligue and has 4988 members.</lex>
      <lex comment="good" lid="Id2">Ulmsted Athletic plays at Millpond Stadium and was founded in 1964. It competes in the Première Ligue and has 4988 members.</lex>
    </entry>
    <entry category="Building" eid="Id4" size="4">
      <modifiedtripleset>
        <mtriple>Galdrin | country | Veldoria</mtriple>
        <mtriple>Beacon_Tower_Annex | location | Galdrin</mtriple>
        <mtriple>Beacon_Tower_Annex | architecturalStyle | Art_Deco</mtriple>
        <mtriple>Beacon_Tower_Annex | floorCount | 26</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Beacon Tower Annex is in Galdrin, which is located in Veldoria. It is built in the Art Deco style and has 26 floors.</lex>
      <lex comment="good" lid="Id2">Beacon Tower Annex is located in Galdrin, which is located in Veldoria. It has the Art Deco style and has 26 floors.</lex>
    </entry>
    <entry category="Building" eid="Id5" size="4">
      <modifiedtripleset>
        <mtriple>Willow_Court | location | Dunmarrow</mtriple>
        <mtriple>Willow_Court | completionDate | 1850</mtriple>
        <mtriple>Willow_Court | floorCount | 28</mtriple>
        <mtriple>Willow_Court | architecturalStyle | Baroque</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Willow Court is located in Dunmarrow and has the Baroque style. It was finished in 1850 and has 28 floors.</lex>
      <lex comment="good" lid="Id2">Willow Court is in Dunmarrow and is built in the Baroque style. It was finished in 1850 and has 28 floors.</lex>
    </entry>
  </entries>
</benchmark>
