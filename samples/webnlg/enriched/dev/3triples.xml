<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="SportsTeam" eid="Id1" size="3">
      <modifiedtripleset>
        <mtriple>Marnholt_Athletic | ground | Foundry_Stadium</mtriple>
        <mtriple>Marnholt_Athletic | numberOfMembers | 3941</mtriple>
        <mtriple>Marnholt_Athletic | league | Coastal_League</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Marnholt_Athletic | ground | Foundry_Stadium</striple>
          </sentence>
          <sentence ID="2">
            <striple>Marnholt_Athletic | league | Coastal_League</striple>
            <striple>Marnholt_Athletic | numberOfMembers | 3941</striple>
          </sentence>
        </sortedtripleset>
        <text>Marnholt Athletic has its ground at Foundry Stadium. It plays in the Coastal League and has 3941 members.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id2" size="3">
      <modifiedtripleset>
        <mtriple>Ostrelle | populationTotal | 112419</mtriple>
        <mtriple>Ostrelle | country | Estmark</mtriple>
        <mtriple>Ostrelle | foundingYear | 1603</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ostrelle | country | Estmark</striple>
          </sentence>
          <sentence ID="2">
            <striple>Ostrelle | foundingYear | 1603</striple>
            <striple>Ostrelle | populationTotal | 112419</striple>
          </sentence>
        </sortedtripleset>
        <text>Ostrelle is located in Estmark. It was founded in 1603 and has a population of 112419.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ostrelle | country | Estmark</striple>
          </sentence>
          <sentence ID="2">
            <striple>Ostrelle | foundingYear | 1603</striple>
            <striple>Ostrelle | populationTotal | 112419</striple>
          </sentence>
        </sortedtripleset>
        <text>Ostrelle is in Estmark. It was founded in 1603 and has a population of 112419.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id3" size="3">
      <modifiedtripleset>
        <mtriple>Dunmarrow | populationTotal | 110934</mtriple>
        <mtriple>Dunmarrow | foundingYear | 1553</mtriple>
        <mtriple>Dunmarrow | country | Caldonia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Dunmarrow | country | Caldonia</striple>
          </sentence>
          <sentence ID="2">
            <striple>Dunmarrow | foundingYear | 1553</striple>
            <striple>Dunmarrow | populationTotal | 110934</striple>
          </sentence>
        </sortedtripleset>
        <text>Dunmarrow is located in Caldonia. It was founded in 1553 and has 110934 inhabitants.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Dunmarrow | country | Caldonia</striple>
          </sentence>
          <sentence ID="2">
            <striple>Dunmarrow | foundingYear | 1553</striple>
            <striple>Dunmarrow | populationTotal | 110934</striple>
          </sentence>
        </sortedtripleset>
        <text>Dunmarrow is located in Caldonia. It was founded in 1553 and has a population of 110934.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id4" size="3">
      <modifiedtripleset>
        <mtriple>Amber_Court_North | floorCount | 6</mtriple>
        <mtriple>Amber_Court_North | location | Pellinor</mtriple>
        <mtriple>Amber_Court_North | owner | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Court_North | location | Pellinor</striple>
          </sentence>
          <sentence ID="2">
            <striple>Amber_Court_North | floorCount | 6</striple>
            <striple>Amber_Court_North | owner | Northgate_Group</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Court North is in Pellinor. It has 6 floors and is owned by Northgate Group.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Court_North | location | Pellinor</striple>
          </sentence>
          <sentence ID="2">
            <striple>Amber_Court_North | floorCount | 6</striple>
            <striple>Amber_Court_North | owner | Northgate_Group</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Court North is in Pellinor. It has 6 floors and belongs to Northgate Group.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id5" size="3">
      <modifiedtripleset>
        <mtriple>Lúmara | country | Tavria</mtriple>
        <mtriple>Lúmara | foundingYear | 1344</mtriple>
        <mtriple>Lúmara | populationTotal | 454851</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lúmara | country | Tavria</striple>
          </sentence>
          <sentence ID="2">
            <striple>Lúmara | foundingYear | 1344</striple>
            <striple>Lúmara | populationTotal | 454851</striple>
          </sentence>
        </sortedtripleset>
        <text>Lúmara is in Tavria. It was established in 1344 and has 454851 inhabitants.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lúmara | country | Tavria</striple>
          </sentence>
          <sentence ID="2">
            <striple>Lúmara | foundingYear | 1344</striple>
            <striple>Lúmara | populationTotal | 454851</striple>
          </sentence>
        </sortedtripleset>
        <text>Lúmara is located in Tavria. It was founded in 1344 and has a population of 454851.</text>
      </lex>
    </entry>
  </entries>
</benchmark>
