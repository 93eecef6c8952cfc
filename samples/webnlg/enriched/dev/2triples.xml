<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="Building" eid="Id1" size="2">
      <modifiedtripleset>
        <mtriple>Juniper_Court_West | owner | Brightwater_Holdings</mtriple>
        <mtriple>Juniper_Court_West | completionDate | 1869</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Court_West | completionDate | 1869</striple>
            <striple>Juniper_Court_West | owner | Brightwater_Holdings</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Court West was completed in 1869 and belongs to Brightwater Holdings.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Court_West | completionDate | 1869</striple>
            <striple>Juniper_Court_West | owner | Brightwater_Holdings</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Court West was finished in 1869 and belongs to Brightwater Holdings.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id2" size="2">
      <modifiedtripleset>
        <mtriple>Cañavel | country | Tavria</mtriple>
        <mtriple>Juniper_Theatre_South | location | Cañavel</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_South | location | Cañavel</striple>
            <striple>Cañavel | country | Tavria</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre South is located in Cañavel, which is in Tavria.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_South | location | Cañavel</striple>
            <striple>Cañavel | country | Tavria</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre South is in Cañavel, which is located in Tavria.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id3" size="2">
      <modifiedtripleset>
        <mtriple>Marble_House | floorCount | 30</mtriple>
        <mtriple>Marble_House | architecturalStyle | Gothic</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Marble_House | architecturalStyle | Gothic</striple>
            <striple>Marble_House | floorCount | 30</striple>
          </sentence>
        </sortedtripleset>
        <text>Marble House is built in the Gothic style and has 30 floors.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id4" size="2">
      <modifiedtripleset>
        <mtriple>Ostrelle_Rovers | numberOfMembers | 3697</mtriple>
        <mtriple>Ostrelle_Rovers | ground | Orchard_Park</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ostrelle_Rovers | ground | Orchard_Park</striple>
            <striple>Ostrelle_Rovers | numberOfMembers | 3697</striple>
          </sentence>
        </sortedtripleset>
        <text>Ostrelle Rovers plays at Orchard Park and has 3697 members.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ostrelle_Rovers | ground | Orchard_Park</striple>
            <striple>Ostrelle_Rovers | numberOfMembers | 3697</striple>
          </sentence>
        </sortedtripleset>
        <text>Ostrelle Rovers has its ground at Orchard Park and has 3697 members.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id5" size="2">
      <modifiedtripleset>
        <mtriple>Amber_Library_West | completionDate | 2013</mtriple>
        <mtriple>Amber_Library_West | floorCount | 42</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Library_West | completionDate | 2013</striple>
            <striple>Amber_Library_West | floorCount | 42</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Library West was completed in 2013 and has 42 floors.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Library_West | completionDate | 2013</striple>
            <striple>Amber_Library_West | floorCount | 42</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Library West was finished in 2013 and has 42 floors.</text>
      </lex>
    </entry>
  </entries>
</benchmark>
