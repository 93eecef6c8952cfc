<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="Airport" eid="Id1" size="1">
      <modifiedtripleset>
        <mtriple>Cañavel_Airport | operatingOrganisation | Solène_Estates</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Cañavel_Airport | operatingOrganisation | Solène_Estates</striple>
          </sentence>
        </sortedtripleset>
        <text>Cañavel Airport is run by Solène Estates.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Cañavel_Airport | operatingOrganisation | Solène_Estates</striple>
          </sentence>
        </sortedtripleset>
        <text>Cañavel Airport is operated by Solène Estates.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id2" size="1">
      <modifiedtripleset>
        <mtriple>Marble_House | owner | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Marble_House | owner | Northgate_Group</striple>
          </sentence>
        </sortedtripleset>
        <text>Marble House belongs to Northgate Group.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id3" size="1">
      <modifiedtripleset>
        <mtriple>Harlow_broth | course | Starter</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Harlow_broth | course | Starter</striple>
          </sentence>
        </sortedtripleset>
        <text>Harlow broth is served as a starter.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id4" size="1">
      <modifiedtripleset>
        <mtriple>Molvé | ingredient | Rice</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Molvé | ingredient | Rice</striple>
          </sentence>
        </sortedtripleset>
        <text>Molvé contains rice.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id5" size="1">
      <modifiedtripleset>
        <mtriple>Galdrin_Rovers | foundingYear | 1846</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Galdrin_Rovers | foundingYear | 1846</striple>
          </sentence>
        </sortedtripleset>
        <text>Galdrin Rovers was established in 1846.</text>
      </lex>
    </entry>
  </entries>
</benchmark>
