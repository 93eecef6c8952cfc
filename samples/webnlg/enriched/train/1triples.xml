<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="BodyOfWater" eid="Id1" size="1">
      <modifiedtripleset>
        <mtriple>Dunnow_River | length | 580</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Dunnow_River | length | 580</striple>
          </sentence>
        </sortedtripleset>
        <text>Dunnow River is 580 kilometres long.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id2" size="1">
      <modifiedtripleset>
        <mtriple>Beacon_Tower_Annex | floorCount | 26</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Beacon_Tower_Annex | floorCount | 26</striple>
          </sentence>
        </sortedtripleset>
        <text>Beacon Tower Annex has 26 floors.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id3" size="1">
      <modifiedtripleset>
        <mtriple>Dorsa_stew | origin | Estmark</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Dorsa_stew | origin | Estmark</striple>
          </sentence>
        </sortedtripleset>
        <text>Dorsa stew comes from Estmark.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id4" size="1">
      <modifiedtripleset>
        <mtriple>Kestrelby | country | Orsénia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby | country | Orsénia</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby is in Orsénia.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby | country | Orsénia</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby is located in Orsénia.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id5" size="1">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | location | Lúmara</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_Annex | location | Lúmara</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre Annex is in Lúmara.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id6" size="1">
      <modifiedtripleset>
        <mtriple>Pellinor_International_Airport | cityServed | Pellinor</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Pellinor_International_Airport | cityServed | Pellinor</striple>
          </sentence>
        </sortedtripleset>
        <text>Pellinor International Airport serves the city of Pellinor.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id7" size="1">
      <modifiedtripleset>
        <mtriple>Pastel_de_orín | course | Dessert</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Pastel_de_orín | course | Dessert</striple>
          </sentence>
        </sortedtripleset>
        <text>Pastel de orín is served as a dessert.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id8" size="1">
      <modifiedtripleset>
        <mtriple>Fjørvik | foundingYear | 1255</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Fjørvik | foundingYear | 1255</striple>
          </sentence>
        </sortedtripleset>
        <text>Fjørvik was founded in 1255.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Fjørvik | foundingYear | 1255</striple>
          </sentence>
        </sortedtripleset>
        <text>Fjørvik was established in 1255.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id9" size="1">
      <modifiedtripleset>
        <mtriple>Juniper_Court_Annex | location | Jorvale</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Court_Annex | location | Jorvale</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Court Annex is in Jorvale.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id10" size="1">
      <modifiedtripleset>
        <mtriple>Selvik | populationTotal | 391673</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Selvik | populationTotal | 391673</striple>
          </sentence>
        </sortedtripleset>
        <text>Selvik has a population of 391673.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Selvik | populationTotal | 391673</striple>
          </sentence>
        </sortedtripleset>
        <text>Selvik has 391673 inhabitants.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id11" size="1">
      <modifiedtripleset>
        <mtriple>Juniper_Court_Annex | floorCount | 44</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Court_Annex | floorCount | 44</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Court Annex has 44 floors.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id12" size="1">
      <modifiedtripleset>
        <mtriple>Beacon_Tower_Annex | architecturalStyle | Art_Deco</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Beacon_Tower_Annex | architecturalStyle | Art_Deco</striple>
          </sentence>
        </sortedtripleset>
        <text>Beacon Tower Annex is built in the Art Deco style.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Beacon_Tower_Annex | architecturalStyle | Art_Deco</striple>
          </sentence>
        </sortedtripleset>
        <text>Beacon Tower Annex has the Art Deco style.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id13" size="1">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | floorCount | 10</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_Annex | floorCount | 10</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre Annex has 10 floors.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id14" size="1">
      <modifiedtripleset>
        <mtriple>Gâteau_lumet | course | Dessert</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Gâteau_lumet | course | Dessert</striple>
          </sentence>
        </sortedtripleset>
        <text>Gâteau lumet is served as a dessert.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id15" size="1">
      <modifiedtripleset>
        <mtriple>Marnholt | foundingYear | 1776</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Marnholt | foundingYear | 1776</striple>
          </sentence>
        </sortedtripleset>
        <text>Marnholt was founded in 1776.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id16" size="1">
      <modifiedtripleset>
        <mtriple>Quillby_Athletic | foundingYear | 1892</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Quillby_Athletic | foundingYear | 1892</striple>
          </sentence>
        </sortedtripleset>
        <text>Quillby Athletic was established in 1892.</text>
      </lex>
    </entry>
    <entry category="University" eid="Id17" size="1">
      <modifiedtripleset>
        <mtriple>University_of_Ulmsted | numberOfStudents | 19917</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Ulmsted | numberOfStudents | 19917</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Ulmsted has 19917 students.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id18" size="1">
      <modifiedtripleset>
        <mtriple>San_Telmío | foundingYear | 1619</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>San_Telmío | foundingYear | 1619</striple>
          </sentence>
        </sortedtripleset>
        <text>San Telmío was established in 1619.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id19" size="1">
      <modifiedtripleset>
        <mtriple>Kestrelby_United | league | Première_Ligue</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby_United | league | Première_Ligue</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby United plays in the Première Ligue.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id20" size="1">
      <modifiedtripleset>
        <mtriple>Rosmaré_International_Airport | runwayLength | 1370</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Rosmaré_International_Airport | runwayLength | 1370</striple>
          </sentence>
        </sortedtripleset>
        <text>Rosmaré International Airport has a runway length of 1370 metres.</text>
      </lex>
    </entry>
    <entry category="BodyOfWater" eid="Id21" size="1">
      <modifiedtripleset>
        <mtriple>Brenna_River | riverMouth | Lake_Ashlow</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Brenna_River | riverMouth | Lake_Ashlow</striple>
          </sentence>
        </sortedtripleset>
        <text>Brenna River flows into Lake Ashlow.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Brenna_River | riverMouth | Lake_Ashlow</striple>
          </sentence>
        </sortedtripleset>
        <text>Brenna River ends in Lake Ashlow.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id22" size="1">
      <modifiedtripleset>
        <mtriple>Kirrel_cake | ingredient | Cheese</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kirrel_cake | ingredient | Cheese</striple>
          </sentence>
        </sortedtripleset>
        <text>Kirrel cake includes cheese.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id23" size="1">
      <modifiedtripleset>
        <mtriple>Zürrel | ingredient | Rice</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Zürrel | ingredient | Rice</striple>
          </sentence>
        </sortedtripleset>
        <text>Zürrel includes rice.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id24" size="1">
      <modifiedtripleset>
        <mtriple>Corvessa_United | foundingYear | 1984</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Corvessa_United | foundingYear | 1984</striple>
          </sentence>
        </sortedtripleset>
        <text>Corvessa United was founded in 1984.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id25" size="1">
      <modifiedtripleset>
        <mtriple>Amber_Theatre | location | Fjørvik</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Theatre | location | Fjørvik</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Theatre is located in Fjørvik.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Theatre | location | Fjørvik</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Theatre is in Fjørvik.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id26" size="1">
      <modifiedtripleset>
        <mtriple>Dunmarrow_Airport | operatingOrganisation | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Dunmarrow_Airport | operatingOrganisation | Northgate_Group</striple>
          </sentence>
        </sortedtripleset>
        <text>Dunmarrow Airport is operated by Northgate Group.</text>
      </lex>
    </entry>
    <entry category="BodyOfWater" eid="Id27" size="1">
      <modifiedtripleset>
        <mtriple>Irsk_River | riverMouth | Lake_Ashlow</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Irsk_River | riverMouth | Lake_Ashlow</striple>
          </sentence>
        </sortedtripleset>
        <text>Irsk River ends in Lake Ashlow.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Irsk_River | riverMouth | Lake_Ashlow</striple>
          </sentence>
        </sortedtripleset>
        <text>Irsk River flows into Lake Ashlow.</text>
      </lex>
    </entry>
    <entry category="University" eid="Id28" size="1">
      <modifiedtripleset>
        <mtriple>University_of_Ostrelle | numberOfStudents | 11293</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Ostrelle | numberOfStudents | 11293</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Ostrelle has 11293 students.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id29" size="1">
      <modifiedtripleset>
        <mtriple>Eskelund | country | Orsénia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Eskelund | country | Orsénia</striple>
          </sentence>
        </sortedtripleset>
        <text>Eskelund is located in Orsénia.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Eskelund | country | Orsénia</striple>
          </sentence>
        </sortedtripleset>
        <text>Eskelund is in Orsénia.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id30" size="1">
      <modifiedtripleset>
        <mtriple>Galdrin | populationTotal | 265506</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Galdrin | populationTotal | 265506</striple>
          </sentence>
        </sortedtripleset>
        <text>Galdrin has 265506 inhabitants.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Galdrin | populationTotal | 265506</striple>
          </sentence>
        </sortedtripleset>
        <text>Galdrin has a population of 265506.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id31" size="1">
      <modifiedtripleset>
        <mtriple>Juniper_Court_Annex | owner | Brightwater_Holdings</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Court_Annex | owner | Brightwater_Holdings</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Court Annex is owned by Brightwater Holdings.</text>
      </lex>
    </entry>
    <entry category="University" eid="Id32" size="1">
      <modifiedtripleset>
        <mtriple>University_of_Istrava | numberOfStudents | 28416</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Istrava | numberOfStudents | 28416</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Istrava has 28416 students.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id33" size="1">
      <modifiedtripleset>
        <mtriple>Ulmsted_Athletic | league | Première_Ligue</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ulmsted_Athletic | league | Première_Ligue</striple>
          </sentence>
        </sortedtripleset>
        <text>Ulmsted Athletic competes in the Première Ligue.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id34" size="1">
      <modifiedtripleset>
        <mtriple>Willow_House_Annex | floorCount | 46</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Willow_House_Annex | floorCount | 46</striple>
          </sentence>
        </sortedtripleset>
        <text>Willow House Annex has 46 floors.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id35" size="1">
      <modifiedtripleset>
        <mtriple>Quillby_Athletic | league | Coastal_League</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Quillby_Athletic | league | Coastal_League</striple>
          </sentence>
        </sortedtripleset>
        <text>Quillby Athletic competes in the Coastal League.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Quillby_Athletic | league | Coastal_League</striple>
          </sentence>
        </sortedtripleset>
        <text>Quillby Athletic plays in the Coastal League.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id36" size="1">
      <modifiedtripleset>
        <mtriple>Kestrelby | populationTotal | 272087</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby | populationTotal | 272087</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby has 272087 inhabitants.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby | populationTotal | 272087</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby has a population of 272087.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id37" size="1">
      <modifiedtripleset>
        <mtriple>Beacon_Tower_Annex | completionDate | 1861</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Beacon_Tower_Annex | completionDate | 1861</striple>
          </sentence>
        </sortedtripleset>
        <text>Beacon Tower Annex was completed in 1861.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Beacon_Tower_Annex | completionDate | 1861</striple>
          </sentence>
        </sortedtripleset>
        <text>Beacon Tower Annex was finished in 1861.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id38" size="1">
      <modifiedtripleset>
        <mtriple>Willow_Court | floorCount | 28</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Willow_Court | floorCount | 28</striple>
          </sentence>
        </sortedtripleset>
        <text>Willow Court has 28 floors.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id39" size="1">
      <modifiedtripleset>
        <mtriple>Port_Averly_International_Airport | elevationAboveTheSeaLevel | 48</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Port_Averly_International_Airport | elevationAboveTheSeaLevel | 48</striple>
          </sentence>
        </sortedtripleset>
        <text>Port Averly International Airport is 48 metres above sea level.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Port_Averly_International_Airport | elevationAboveTheSeaLevel | 48</striple>
          </sentence>
        </sortedtripleset>
        <text>Port Averly International Airport lies 48 metres above sea level.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id40" size="1">
      <modifiedtripleset>
        <mtriple>Beacon_Tower_West | architecturalStyle | Baroque</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Beacon_Tower_West | architecturalStyle | Baroque</striple>
          </sentence>
        </sortedtripleset>
        <text>Beacon Tower West has the Baroque style.</text>
      </lex>
    </entry>
  </entries>
</benchmark>
