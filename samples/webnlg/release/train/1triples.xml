<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="BodyOfWater" eid="Id1" size="1">
      <modifiedtripleset>
        <mtriple>Dunnow_River | length | 580</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Dunnow River is 580 kilometres long.</lex>
    </entry>
    <entry category="Building" eid="Id2" size="1">
      <modifiedtripleset>
        <mtriple>Beacon_Tower_Annex | floorCount | 26</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Beacon Tower Annex has 26 floors.</lex>
    </entry>
    <entry category="Food" eid="Id3" size="1">
      <modifiedtripleset>
        <mtriple>Dorsa_stew | origin | Estmark</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Dorsa stew comes from Estmark.</lex>
    </entry>
    <entry category="City" eid="Id4" size="1">
      <modifiedtripleset>
        <mtriple>Kestrelby | country | Orsénia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Kestrelby is in Orsénia.</lex>
      <lex comment="good" lid="Id2">Kestrelby is located in Orsénia.</lex>
    </entry>
    <entry category="Building" eid="Id5" size="1">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | location | Lúmara</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Juniper Theatre Annex is in Lúmara.</lex>
    </entry>
    <entry category="Airport" eid="Id6" size="1">
      <modifiedtripleset>
        <mtriple>Pellinor_International_Airport | cityServed | Pellinor</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Pellinor International Airport serves the city of Pellinor.</lex>
    </entry>
    <entry category="Food" eid="Id7" size="1">
      <modifiedtripleset>
        <mtriple>Pastel_de_orín | course | Dessert</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Pastel de orín is served as a dessert.</lex>
    </entry>
    <entry category="City" eid="Id8" size="1">
      <modifiedtripleset>
        <mtriple>Fjørvik | foundingYear | 1255</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Fjørvik was founded in 1255.</lex>
      <lex comment="good" lid="Id2">Fjørvik was established in 1255.</lex>
    </entry>
    <entry category="Building" eid="Id9" size="1">
      <modifiedtripleset>
        <mtriple>Juniper_Court_Annex | location | Jorvale</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Juniper Court Annex is in Jorvale.</lex>
    </entry>
    <entry category="City" eid="Id10" size="1">
      <modifiedtripleset>
        <mtriple>Selvik | populationTotal | 391673</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Selvik has a population of 391673.</lex>
      <lex comment="good" lid="Id2">Selvik has 391673 inhabitants.</lex>
    </entry>
    <entry category="Building" eid="Id11" size="1">
      <modifiedtripleset>
        <mtriple>Juniper_Court_Annex | floorCount | 44</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Juniper Court Annex has 44 floors.</lex>
    </entry>
    <entry category="Building" eid="Id12" size="1">
      <modifiedtripleset>
        <mtriple>Beacon_Tower_Annex | architecturalStyle | Art_Deco</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Beacon Tower Annex is built in the Art Deco style.</lex>
      <lex comment="good" lid="Id2">Beacon Tower Annex has the Art Deco style.</lex>
    </entry>
    <entry category="Building" eid="Id13" size="1">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | floorCount | 10</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Juniper Theatre Annex has 10 floors.</lex>
    </entry>
    <entry category="Food" eid="Id14" size="1">
      <modifiedtripleset>
        <mtriple>Gâteau_lumet | course | Dessert</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Gâteau lumet is served as a dessert.</lex>
    </entry>
    <entry category="City" eid="Id15" size="1">
      <modifiedtripleset>
        <mtriple>Marnholt | foundingYear | 1776</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Marnholt was founded in 1776.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id16" size="1">
      <modifiedtripleset>
        <mtriple>Quillby_Athletic | foundingYear | 1892</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Quillby Athletic was established in 1892.</lex>
    </entry>
    <entry category="University" eid="Id17" size="1">
      <modifiedtripleset>
        <mtriple>University_of_Ulmsted | numberOfStudents | 19917</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Ulmsted has 19917 students.</lex>
    </entry>
    <entry category="City" eid="Id18" size="1">
      <modifiedtripleset>
        <mtriple>San_Telmío | foundingYear | 1619</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">San Telmío was established in 1619.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id19" size="1">
      <modifiedtripleset>
        <mtriple>Kestrelby_United | league | Première_Ligue</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Kestrelby United plays in the Première Ligue.</lex>
    </entry>
    <entry category="Airport" eid="Id20" size="1">
      <modifiedtripleset>
        <mtriple>Rosmaré_International_Airport | runwayLength | 1370</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Rosmaré International Airport has a runway length of 1370 metres.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id21" size="1">
      <modifiedtripleset>
        <mtriple>Brenna_River | riverMouth | Lake_Ashlow</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Brenna River flows into Lake Ashlow.</lex>
      <lex comment="good" lid="Id2">Brenna River ends in Lake Ashlow.</lex>
    </entry>
    <entry category="Food" eid="Id22" size="1">
      <modifiedtripleset>
        <mtriple>Kirrel_cake | ingredient | Cheese</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Kirrel cake includes cheese.</lex>
    </entry>
    <entry category="Food" eid="Id23" size="1">
      <modifiedtripleset>
        <mtriple>Zürrel | ingredient | Rice</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Zürrel includes rice.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id24" size="1">
      <modifiedtripleset>
        <mtriple>Corvessa_United | foundingYear | 1984</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Corvessa United was founded in 1984.</lex>
    </entry>
    <entry category="Building" eid="Id25" size="1">
      <modifiedtripleset>
        <mtriple>Amber_Theatre | location | Fjørvik</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Amber Theatre is located in Fjørvik.</lex>
      <lex comment="good" lid="Id2">Amber Theatre is in Fjørvik.</lex>
    </entry>
    <entry category="Airport" eid="Id26" size="1">
      <modifiedtripleset>
        <mtriple>Dunmarrow_Airport | operatingOrganisation | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Dunmarrow Airport is operated by Northgate Group.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id27" size="1">
      <modifiedtripleset>
        <mtriple>Irsk_River | riverMouth | Lake_Ashlow</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Irsk River ends in Lake Ashlow.</lex>
      <lex comment="good" lid="Id2">Irsk River flows into Lake Ashlow.</lex>
    </entry>
    <entry category="University" eid="Id28" size="1">
      <modifiedtripleset>
        <mtriple>University_of_Ostrelle | numberOfStudents | 11293</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Ostrelle has 11293 students.</lex>
    </entry>
    <entry category="City" eid="Id29" size="1">
      <modifiedtripleset>
        <mtriple>Eskelund | country | Orsénia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Eskelund is located in Orsénia.</lex>
      <lex comment="good" lid="Id2">Eskelund is in Orsénia.</lex>
    </entry>
    <entry category="City" eid="Id30" size="1">
      <modifiedtripleset>
        <mtriple>Galdrin | populationTotal | 265506</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Galdrin has 265506 inhabitants.</lex>
      <lex comment="good" lid="Id2">Galdrin has a population of 265506.</lex>
    </entry>
    <entry category="Building" eid="Id31" size="1">
      <modifiedtripleset>
        <mtriple>Juniper_Court_Annex | owner | Brightwater_Holdings</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Juniper Court Annex is owned by Brightwater Holdings.</lex>
    </entry>
    <entry category="University" eid="Id32" size="1">
      <modifiedtripleset>
        <mtriple>University_of_Istrava | numberOfStudents | 28416</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Istrava has 28416 students.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id33" size="1">
      <modifiedtripleset>
        <mtriple>Ulmsted_Athletic | league | Première_Ligue</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Ulmsted Athletic competes in the Première Ligue.</lex>
    </entry>
    <entry category="Building" eid="Id34" size="1">
      <modifiedtripleset>
        <mtriple>Willow_House_Annex | floorCount | 46</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Willow House Annex has 46 floors.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id35" size="1">
      <modifiedtripleset>
        <mtriple>Quillby_Athletic | league | Coastal_League</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Quillby Athletic competes in the Coastal League.</lex>
      <lex comment="good" lid="Id2">Quillby Athletic plays in the Coastal League.</lex>
    </entry>
    <entry category="City" eid="Id36" size="1">
      <modifiedtripleset>
        <mtriple>Kestrelby | populationTotal | 272087</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Kestrelby has 272087 inhabitants.</lex>
      <lex comment="good" lid="Id2">Kestrelby has a population of 272087.</lex>
    </entry>
    <entry category="Building" eid="Id37" size="1">
      <modifiedtripleset>
        <mtriple>Beacon_Tower_Annex | completionDate | 1861</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Beacon Tower Annex was completed in 1861.</lex>
      <lex comment="good" lid="Id2">Beacon Tower Annex was finished in 1861.</lex>
    </entry>
    <entry category="Building" eid="Id38" size="1">
      <modifiedtripleset>
        <mtriple>Willow_Court | floorCount | 28</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Willow Court has 28 floors.</lex>
    </entry>
    <entry category="Airport" eid="Id39" size="1">
      <modifiedtripleset>
        <mtriple>Port_Averly_International_Airport | elevationAboveTheSeaLevel | 48</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Port Averly International Airport is 48 metres above sea level.</lex>
      <lex comment="good" lid="Id2">Port Averly International Airport lies 48 metres above sea level.</lex>
    </entry>
    <entry category="Building" eid="Id40" size="1">
      <modifiedtripleset>
        <mtriple>Beacon_Tower_West | architecturalStyle | Baroque</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Beacon Tower West has the Baroque style.</lex>
    </entry>
  </entries>
</benchmark>
