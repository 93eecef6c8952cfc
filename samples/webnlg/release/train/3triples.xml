<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="Airport" eid="Id1" size="3">
      <modifiedtripleset>
        <mtriple>Jorvale_Airport | cityServed | Jorvale</mtriple>
        <mtriple>Jorvale_Airport | operatingOrganisation | Solène_Estates</mtriple>
        <mtriple>Jorvale | country | Caldonia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Jorvale Airport serves the city of Jorvale, which is located in Caldonia. It is run by Solène Estates.</lex>
      <lex comment="good" lid="Id2">Jorvale Airport serves Jorvale, which is in Caldonia. It is operated by Solène Estates.</lex>
    </entry>
    <entry category="Building" eid="Id2" size="3">
      <modifiedtripleset>
        <mtriple>Heron_Tower_North | completionDate | 1974</mtriple>
        <mtriple>Heron_Tower_North | architecturalStyle | Modernist</mtriple>
        <mtriple>Heron_Tower_North | owner | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron Tower North has the Modernist style. It was finished in 1974 and is owned by Northgate Group.</lex>
      <lex comment="good" lid="Id2">Heron Tower North is built in the Modernist style. It was completed in 1974 and belongs to Northgate Group.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id3" size="3">
      <modifiedtripleset>
        <mtriple>Tavria | currency | Tavrian_dinar</mtriple>
        <mtriple>Irsk_River | country | Tavria</mtriple>
        <mtriple>Irsk_River | riverMouth | Lake_Ashlow</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Irsk River is located in Tavria, which uses the Tavrian dinar as its currency. It ends in Lake Ashlow.</lex>
      <lex comment="good" lid="Id2">Irsk River is located in Tavria, which uses the Tavrian dinar as its currency. It flows into Lake Ashlow.</lex>
    </entry>
    <entry category="City" eid="Id4" size="3">
      <modifiedtripleset>
        <mtriple>Yarrowby | populationTotal | 182997</mtriple>
        <mtriple>Yarrowby | country | Tavria</mtriple>
        <mtriple>Yarrowby | foundingYear | 1180</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Yarrowby is in Tavria. It was founded in 1180 and has 182997 inhabitants.</lex>
      <lex comment="good" lid="Id2">Yarrowby is located in Tavria. It was established in 1180 and has a population of 182997.</lex>
    </entry>
    <entry category="Building" eid="Id5" size="3">
      <modifiedtripleset>
        <mtriple>Heron_Tower_North | location | Marnholt</mtriple>
        <mtriple>Marnholt | foundingYear | 1776</mtriple>
        <mtriple>Heron_Tower_North | architecturalStyle | Modernist</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron Tower North is located in Marnholt, which was established in 1776. It is built in the Modernist style.</lex>
    </entry>
    <entry category="City" eid="Id6" size="3">
      <modifiedtripleset>
        <mtriple>Marnholt | populationTotal | 186786</mtriple>
        <mtriple>Marnholt | country | Veldoria</mtriple>
        <mtriple>Veldoria | currency | Veldorian_crown</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Marnholt is located in Veldoria, which uses the Veldorian crown as its currency. It has a population of 186786.</lex>
      <lex comment="good" lid="Id2">Marnholt is in Veldoria, which uses the Veldorian crown as its currency. It has a population of 186786.</lex>
    </entry>
    <entry category="Building" eid="Id7" size="3">
      <modifiedtripleset>
        <mtriple>Heron_House_West | location | Ulmsted</mtriple>
        <mtriple>Heron_House_West | architecturalStyle | Baroque</mtriple>
        <mtriple>Ulmsted | foundingYear | 1707</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron House West is located in Ulmsted, which was established in 1707. It is built in the Baroque style.</lex>
      <lex comment="good" lid="Id2">Heron House West is in Ulmsted, which was established in 1707. It has the Baroque style.</lex>
    </entry>
    <entry category="Airport" eid="Id8" size="3">
      <modifiedtripleset>
        <mtriple>Rosmaré_International_Airport | elevationAboveTheSeaLevel | 242</mtriple>
        <mtriple>Rosmaré_International_Airport | cityServed | Rosmaré</mtriple>
        <mtriple>Rosmaré | country | Tavria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Rosmaré International Airport serves the city of Rosmaré, which is in Tavria. It lies 242 metres above sea level.</lex>
    </entry>
    <entry category="Airport" eid="Id9" size="3">
      <modifiedtripleset>
        <mtriple>Fjørvik_Airport | cityServed | Fjørvik</mtriple>
        <mtriple>Fjørvik_Airport | runwayLength | 2360</mtriple>
        <mtriple>Fjørvik_Airport | elevationAboveTheSeaLevel | 497</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Fjørvik Airport serves the city of Fjørvik. It has a runway length of 2360 metres and is 497 metres above sea level.</lex>
      <lex comment="good" lid="Id2">Fjørvik Airport serves Fjørvik. It has a runway that is 2360 metres long and is 497 metres above sea level.</lex>
    </entry>
    <entry category="City" eid="Id10" size="3">
      <modifiedtripleset>
        <mtriple>Brévanne | populationTotal | 470696</mtriple>
        <mtriple>Norrland_Isles | currency | Isles_mark</mtriple>
        <mtriple>Brévanne | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Brévanne is located in Norrland Isles, which uses the Isles mark as its currency. It has 470696 inhabitants.</lex>
      <lex comment="good" lid="Id2">Brévanne is located in Norrland Isles, which uses the Isles mark as its currency. It has a population of 470696.</lex>
    </entry>
    <entry category="Airport" eid="Id11" size="3">
      <modifiedtripleset>
        <mtriple>Tarnów_Vale_International_Airport | cityServed | Tarnów_Vale</mtriple>
        <mtriple>Tarnów_Vale | foundingYear | 1149</mtriple>
        <mtriple>Tarnów_Vale_International_Airport | operatingOrganisation | Solène_Estates</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Tarnów Vale International Airport serves Tarnów Vale, which was founded in 1149. It is run by Solène Estates.</lex>
    </entry>
    <entry category="Building" eid="Id12" size="3">
      <modifiedtripleset>
        <mtriple>Zelmünde | country | Veldoria</mtriple>
        <mtriple>Heron_Tower_South | location | Zelmünde</mtriple>
        <mtriple>Heron_Tower_South | floorCount | 35</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron Tower South is located in Zelmünde, which is in Veldoria. It has 35 floors.</lex>
    </entry>
    <entry category="City" eid="Id13" size="3">
      <modifiedtripleset>
        <mtriple>Fjørvik | populationTotal | 382733</mtriple>
        <mtriple>Fjørvik | foundingYear | 1255</mtriple>
        <mtriple>Fjørvik | country | Tavria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Fjørvik is in Tavria. It was established in 1255 and has a population of 382733.</lex>
      <lex comment="good" lid="Id2">Fjørvik is located in Tavria. It was established in 1255 and has a population of 382733.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id14" size="3">
      <modifiedtripleset>
        <mtriple>Dunnow_River | country | Norrland_Isles</mtriple>
        <mtriple>Dunnow_River | length | 580</mtriple>
        <mtriple>Dunnow_River | riverMouth | Lake_Verrin</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Dunnow River is in Norrland Isles. It is 580 kilometres long and ends in Lake Verrin.</lex>
      <lex comment="good" lid="Id2">Dunnow River is in Norrland Isles. It is 580 kilometres long and flows into Lake Verrin.</lex>
    </entry>
    <entry category="Building" eid="Id15" size="3">
      <modifiedtripleset>
        <mtriple>Kestrelby | populationTotal | 272087</mtriple>
        <mtriple>Marble_Library_Annex | location | Kestrelby</mtriple>
        <mtriple>Marble_Library_Annex | floorCount | 44</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Marble Library Annex is located in Kestrelby, which has a population of 272087. It has 44 floors.</lex>
      <lex comment="good" lid="Id2">Marble Library Annex is located in Kestrelby, which has 272087 inhabitants. It has 44 floors.</lex>
    </entry>
    <entry category="City" eid="Id16" size="3">
      <modifiedtripleset>
        <mtriple>Quillby | foundingYear | 1473</mtriple>
        <mtriple>Quillby | country | Orsénia</mtriple>
        <mtriple>Quillby | populationTotal | 102514</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Quillby is in Orsénia. It was established in 1473 and has 102514 inhabitants.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id17" size="3">
      <modifiedtripleset>
        <mtriple>Galdrin_Rovers | league | Première_Ligue</mtriple>
        <mtriple>Galdrin_Rovers | foundingYear | 1846</mtriple>
        <mtriple>Galdrin_Rovers | ground | Orchard_Park</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Galdrin Rovers plays at Orchard Park. It was established in 1846 and plays in the Première Ligue.</lex>
      <lex comment="good" lid="Id2">Galdrin Rovers has its ground at Orchard Park. It was established in 1846 and plays in the Première Ligue.</lex>
    </entry>
    <entry category="Food" eid="Id18" size="3">
      <modifiedtripleset>
        <mtriple>Velm_pudding | ingredient | Rice</mtriple>
        <mtriple>Velm_pudding | origin | Norrland_Isles</mtriple>
        <mtriple>Velm_pudding | mainIngredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Velm pudding is a dish from Norrland Isles. It is made mainly of honey and contains rice.</lex>
      <lex comment="good" lid="Id2">Velm pudding is a dish from Norrland Isles. It has honey as its main ingredient and contains rice.</lex>
    </entry>
    <entry category="University" eid="Id19" size="3">
      <modifiedtripleset>
        <mtriple>University_of_Port_Averly | foundingYear | 1988</mtriple>
        <mtriple>University_of_Port_Averly | numberOfStudents | 4739</mtriple>
        <mtriple>University_of_Port_Averly | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Port Averly is located in Veldoria. It was founded in 1988 and has 4739 students.</lex>
      <lex comment="good" lid="Id2">University of Port Averly is located in Veldoria. It was established in 1988 and has 4739 students.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id20" size="3">
      <modifiedtripleset>
        <mtriple>Wexmoor_Rovers | foundingYear | 2014</mtriple>
        <mtriple>Wexmoor_Rovers | ground | Millpond_Park</mtriple>
        <mtriple>Wexmoor_Rovers | numberOfMembers | 6338</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Wexmoor Rovers plays at Millpond Park. It was established in 2014 and has 6338 members.</lex>
      <lex comment="good" lid="Id2">Wexmoor Rovers has its ground at Millpond Park. It was established in 2014 and has 6338 members.</lex>
    </entry>
    <entry category="Airport" eid="Id21" size="3">
      <modifiedtripleset>
        <mtriple>Jorvale_Airport | cityServed | Jorvale</mtriple>
        <mtriple>Jorvale_Airport | operatingOrganisation | Solène_Estates</mtriple>
        <mtriple>Jorvale_Airport | runwayLength | 3790</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Jorvale Airport serves the city of Jorvale. It is operated by Solène Estates and has a runway length of 3790 metres.</lex>
      <lex comment="good" lid="Id2">Jorvale Airport serves Jorvale. It is operated by Solène Estates and has a runway that is 3790 metres long.</lex>
    </entry>
    <entry category="City" eid="Id22" size="3">
      <modifiedtripleset>
        <mtriple>Kestrelby | populationTotal | 272087</mtriple>
        <mtriple>Kestrelby | country | Orsénia</mtriple>
        <mtriple>Kestrelby | foundingYear | 1554</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Kestrelby is in Orsénia. It was founded in 1554 and has a population of 272087.</lex>
      <lex comment="good" lid="Id2">Kestrelby is located in Orsénia. It was founded in 1554 and has a population of 272087.</lex>
    </entry>
    <entry category="University" eid="Id23" size="3">
      <modifiedtripleset>
        <mtriple>University_of_Lúmara | foundingYear | 1988</mtriple>
        <mtriple>University_of_Lúmara | numberOfStudents | 2874</mtriple>
        <mtriple>University_of_Lúmara | country | Caldonia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Lúmara is located in Caldonia. It was founded in 1988 and has 2874 students.</lex>
      <lex comment="good" lid="Id2">University of Lúmara is in Caldonia. It was founded in 1988 and has 2874 students.</lex>
    </entry>
    <entry category="Building" eid="Id24" size="3">
      <modifiedtripleset>
        <mtriple>Beacon_Tower_West | architecturalStyle | Baroque</mtriple>
        <mtriple>Beacon_Tower_West | owner | Northgate_Group</mtriple>
        <mtriple>Beacon_Tower_West | floorCount | 23</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Beacon Tower West is built in the Baroque style. It has 23 floors and is owned by Northgate Group.</lex>
      <lex comment="good" lid="Id2">Beacon Tower West is built in the Baroque style. It has 23 floors and belongs to Northgate Group.</lex>
    </entry>
    <entry category="City" eid="Id25" size="3">
      <modifiedtripleset>
        <mtriple>East_Brindle | country | Caldonia</mtriple>
        <mtriple>East_Brindle | foundingYear | 1551</mtriple>
        <mtriple>East_Brindle | populationTotal | 70804</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">East Brindle is in Caldonia. It was founded in 1551 and has 70804 inhabitants.</lex>
      <lex comment="good" lid="Id2">East Brindle is located in Caldonia. It was founded in 1551 and has a population of 70804.</lex>
    </entry>
    <entry category="City" eid="Id26" size="3">
      <modifiedtripleset>
        <mtriple>Zelmünde | populationTotal | 476778</mtriple>
        <mtriple>Zelmünde | country | Veldoria</mtriple>
        <mtriple>Zelmünde | foundingYear | 1139</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Zelmünde is in Veldoria. It was established in 1139 and has 476778 inhabitants.</lex>
      <lex comment="good" lid="Id2">Zelmünde is located in Veldoria. It was established in 1139 and has a population of 476778.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id27" size="3">
      <modifiedtripleset>
        <mtriple>Ostrelle_Rovers | ground | Orchard_Park</mtriple>
        <mtriple>Ostrelle_Rovers | foundingYear | 1924</mtriple>
        <mtriple>Ostrelle_Rovers | numberOfMembers | 3697</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Ostrelle Rovers plays at Orchard Park. It was founded in 1924 and has 3697 members.</lex>
      <lex comment="good" lid="Id2">Ostrelle Rovers has its ground at Orchard Park. It was founded in 1924 and has 3697 members.</lex>
    </entry>
    <entry category="Food" eid="Id28" size="3">
      <modifiedtripleset>
        <mtriple>Gâteau_lumet | origin | Estmark</mtriple>
        <mtriple>Estmark | capital | Corvessa</mtriple>
        <mtriple>Gâteau_lumet | mainIngredient | Barley</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Gâteau lumet comes from Estmark, which has Corvessa as its capital. It is made mainly of barley.</lex>
      <lex comment="good" lid="Id2">Gâteau lumet comes from Estmark, which has Corvessa as its capital. It has barley as its main ingredient.</lex>
    </entry>
    <entry category="Building" eid="Id29" size="3">
      <modifiedtripleset>
        <mtriple>Lantern_Library | location | Eskelund</mtriple>
        <mtriple>Lantern_Library | architecturalStyle | Modernist</mtriple>
        <mtriple>Lantern_Library | completionDate | 1935</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lantern Library is located in Eskelund. It is built in the Modernist style and was finished in 1935.</lex>
      <lex comment="good" lid="Id2">Lantern Library is located in Eskelund. It has the Modernist style and was finished in 1935.</lex>
    </entry>
    <entry category="Building" eid="Id30" size="3">
      <modifiedtripleset>
        <mtriple>Heron_House_West | architecturalStyle | Baroque</mtriple>
        <mtriple>Heron_House_West | owner | Brightwater_Holdings</mtriple>
        <mtriple>Heron_House_West | floorCount | 40</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron House West has the Baroque style. It has 40 floors and belongs to Brightwater Holdings.</lex>
      <lex comment="good" lid="Id2">Heron House West is built in the Baroque style. It has 40 floors and is owned by Brightwater Holdings.</lex>
    </entry>
    <entry category="University" eid="Id31" size="3">
      <modifiedtripleset>
        <mtriple>University_of_Öskeby | foundingYear | 1953</mtriple>
        <mtriple>University_of_Öskeby | country | Caldonia</mtriple>
        <mtriple>University_of_Öskeby | numberOfStudents | 6579</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Öskeby is located in Caldonia. It was established in 1953 and has 6579 students.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id32" size="3">
      <modifiedtripleset>
        <mtriple>Ostra_River | country | Norrland_Isles</mtriple>
        <mtriple>Ostra_River | length | 147</mtriple>
        <mtriple>Ostra_River | riverMouth | Lake_Ashlow</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Ostra River is in Norrland Isles. It is 147 kilometres long and flows into Lake Ashlow.</lex>
    </entry>
    <entry category="City" eid="Id33" size="3">
      <modifiedtripleset>
        <mtriple>Harrowmere | populationTotal | 334418</mtriple>
        <mtriple>Harrowmere | country | Norrland_Isles</mtriple>
        <mtriple>Harrowmere | foundingYear | 1665</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Harrowmere is located in Norrland Isles. It was founded in 1665 and has a population of 334418.</lex>
      <lex comment="good" lid="Id2">Harrowmere is located in Norrland Isles. It was founded in 1665 and has 334418 inhabitants.</lex>
    </entry>
    <entry category="Food" eid="Id34" size="3">
      <modifiedtripleset>
        <mtriple>Norrland_Isles | currency | Isles_mark</mtriple>
        <mtriple>Velm_pudding | origin | Norrland_Isles</mtriple>
        <mtriple>Velm_pudding | ingredient | Rice</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Velm pudding is a dish from Norrland Isles, which uses the Isles mark as its currency. It contains rice.</lex>
      <lex comment="good" lid="Id2">Velm pudding comes from Norrland Isles, which uses the Isles mark as its currency. It contains rice.</lex>
    </entry>
    <entry category="Airport" eid="Id35" size="3">
      <modifiedtripleset>
        <mtriple>Harrowmere_Regional_Airport | cityServed | Harrowmere</mtriple>
        <mtriple>Harrowmere | country | Norrland_Isles</mtriple>
        <mtriple>Harrowmere_Regional_Airport | elevationAboveTheSeaLevel | 65</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Harrowmere Regional Airport serves the city of Harrowmere, which is located in Norrland Isles. It lies 65 metres above sea level.</lex>
    </entry>
    <entry category="Building" eid="Id36" size="3">
      <modifiedtripleset>
        <mtriple>Lantern_Hall_West | architecturalStyle | Art_Deco</mtriple>
        <mtriple>Lantern_Hall_West | location | Tarnów_Vale</mtriple>
        <mtriple>Tarnów_Vale | foundingYear | 1149</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lantern Hall West is in Tarnów Vale, which was founded in 1149. It is built in the Art Deco style.</lex>
      <lex comment="good" lid="Id2">Lantern Hall West is in Tarnów Vale, which was founded in 1149. It has the Art Deco style.</lex>
    </entry>
    <entry category="Food" eid="Id37" size="3">
      <modifiedtripleset>
        <mtriple>Crème_velour | ingredient | Honey</mtriple>
        <mtriple>Crème_velour | mainIngredient | Barley</mtriple>
        <mtriple>Crème_velour | course | Dessert</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Crème velour is served as a dessert. It has barley as its main ingredient and includes honey.</lex>
      <lex comment="good" lid="Id2">Crème velour is served as a dessert. It is made mainly of barley and includes honey.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id38" size="3">
      <modifiedtripleset>
        <mtriple>Galdrin_Rovers | numberOfMembers | 5551</mtriple>
        <mtriple>Galdrin_Rovers | foundingYear | 1846</mtriple>
        <mtriple>Galdrin_Rovers | ground | Orchard_Park</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Galdrin Rovers plays at Orchard Park. It was established in 1846 and has 5551 members.</lex>
      <lex comment="good" lid="Id2">Galdrin Rovers plays at Orchard Park. It was founded in 1846 and has 5551 members.</lex>
    </entry>
    <entry category="Building" eid="Id39" size="3">
      <modifiedtripleset>
        <mtriple>Selvik | country | Veldoria</mtriple>
        <mtriple>Beacon_Tower_West | location | Selvik</mtriple>
        <mtriple>Beacon_Tower_West | owner | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Beacon Tower West is in Selvik, which is in Veldoria. It is owned by Northgate Group.</lex>
      <lex comment="good" lid="Id2">Beacon Tower West is in Selvik, which is in Veldoria. It belongs to Northgate Group.</lex>
    </entry>
    <entry category="University" eid="Id40" size="3">
      <modifiedtripleset>
        <mtriple>University_of_Ulmsted | numberOfStudents | 19917</mtriple>
        <mtriple>University_of_Ulmsted | country | Veldoria</mtriple>
        <mtriple>University_of_Ulmsted | foundingYear | 1989</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Ulmsted is located in Veldoria. It was founded in 1989 and has 19917 students.</lex>
    </entry>
    <entry category="City" eid="Id41" size="3">
      <modifiedtripleset>
        <mtriple>Marnholt | populationTotal | 186786</mtriple>
        <mtriple>Marnholt | foundingYear | 1776</mtriple>
        <mtriple>Marnholt | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Marnholt is in Veldoria. It was founded in 1776 and has a population of 186786.</lex>
    </entry>
    <entry category="University" eid="Id42" size="3">
      <modifiedtripleset>
        <mtriple>University_of_Ostrelle | country | Veldoria</mtriple>
        <mtriple>University_of_Ostrelle | foundingYear | 1830</mtriple>
        <mtriple>University_of_Ostrelle | numberOfStudents | 11293</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Ostrelle is in Veldoria. It was founded in 1830 and has 11293 students.</lex>
    </entry>
    <entry category="Food" eid="Id43" size="3">
      <modifiedtripleset>
        <mtriple>Kirrel_cake | mainIngredient | Honey</mtriple>
        <mtriple>Kirrel_cake | course | Dessert</mtriple>
        <mtriple>Kirrel_cake | ingredient | Cheese</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Kirrel cake is served as a dessert. It is made mainly of honey and contains cheese.</lex>
    </entry>
    <entry category="Food" eid="Id44" size="3">
      <modifiedtripleset>
        <mtriple>Felk_dumplings | course | Dessert</mtriple>
        <mtriple>Felk_dumplings | mainIngredient | Rice</mtriple>
        <mtriple>Felk_dumplings | origin | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Felk dumplings is a dish from Veldoria. It is served as a dessert and has rice as its main ingredient.</lex>
      <lex comment="good" lid="Id2">Felk dumplings is a dish from Veldoria. It is served as a dessert and is made mainly of rice.</lex>
    </entry>
    <entry category="Building" eid="Id45" size="3">
      <modifiedtripleset>
        <mtriple>Amber_Theatre | completionDate | 2005</mtriple>
        <mtriple>Amber_Theatre | owner | Ironleaf_Trust</mtriple>
        <mtriple>Amber_Theatre | location | Fjørvik</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Amber Theatre is in Fjørvik. It was finished in 2005 and belongs to Ironleaf Trust.</lex>
      <lex comment="good" lid="Id2">Amber Theatre is located in Fjørvik. It was completed in 2005 and belongs to Ironleaf Trust.</lex>
    </entry>
    <entry category="Airport" eid="Id46" size="3">
      <modifiedtripleset>
        <mtriple>Rosmaré_International_Airport | runwayLength | 1370</mtriple>
        <mtriple>Rosmaré_International_Airport | elevationAboveTheSeaLevel | 242</mtriple>
        <mtriple>Rosmaré_International_Airport | operatingOrganisation | Ironleaf_Trust</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Rosmaré International Airport is run by Ironleaf Trust. It has a runway length of 1370 metres and is 242 metres above sea level.</lex>
      <lex comment="good" lid="Id2">Rosmaré International Airport is run by Ironleaf Trust. It has a runway that is 1370 metres long and lies 242 metres above sea level.</lex>
    </entry>
    <entry category="University" eid="Id47" size="3">
      <modifiedtripleset>
        <mtriple>University_of_Ostrelle | foundingYear | 1830</mtriple>
        <mtriple>Veldoria | capital | Alderwick</mtriple>
        <mtriple>University_of_Ostrelle | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Ostrelle is located in Veldoria, which has Alderwick as its capital. It was established in 1830.</lex>
      <lex comment="good" lid="Id2">University of Ostrelle is located in Veldoria, which has Alderwick as its capital. It was founded in 1830.</lex>
    </entry>
    <entry category="Building" eid="Id48" size="3">
      <modifiedtripleset>
        <mtriple>Heron_House_West | floorCount | 40</mtriple>
        <mtriple>Heron_House_West | location | Ulmsted</mtriple>
        <mtriple>Ulmsted | foundingYear | 1707</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron House West is in Ulmsted, which was established in 1707. It has 40 floors.</lex>
      <lex comment="good" lid="Id2">Heron House West is located in Ulmsted, which was established in 1707. It has 40 floors.</lex>
    </entry>
    <entry category="City" eid="Id49" size="3">
      <modifiedtripleset>
        <mtriple>Nørhavn | foundingYear | 1387</mtriple>
        <mtriple>Nørhavn | populationTotal | 295456</mtriple>
        <mtriple>Nørhavn | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Nørhavn is located in Norrland Isles. It was established in 1387 and has a population of 295456.</lex>
      <lex comment="good" lid="Id2">Nørhavn is in Norrland Isles. It was established in 1387 and has 295456 inhabitants.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id50" size="3">
      <modifiedtripleset>
        <mtriple>Öskeby_Athletic | numberOfMembers | 8830</mtriple>
        <mtriple>Öskeby_Athletic | ground | Millpond_Stadium</mtriple>
        <mtriple>Öskeby_Athletic | league | Northern_Division</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Öskeby Athletic plays at Millpond Stadium. It plays in the Northern Division and has 8830 members.</lex>
      <lex comment="good" lid="Id2">Öskeby Athletic has its ground at Millpond Stadium. It plays in the Northern Division and has 8830 members.</lex>
    </entry>
    <entry category="Building" eid="Id51" size="3">
      <modifiedtripleset>
        <mtriple>Amber_Library_West | location | Wexmoor</mtriple>
        <mtriple>Amber_Library_West | completionDate | 2013</mtriple>
        <mtriple>Wexmoor | foundingYear | 1608</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Amber Library West is in Wexmoor, which was founded in 1608. It was completed in 2013.</lex>
    </entry>
    <entry category="Building" eid="Id52" size="3">
      <modifiedtripleset>
        <mtriple>Lantern_Library_South | location | Öskeby</mtriple>
        <mtriple>Öskeby | country | Orsénia</mtriple>
        <mtriple>Lantern_Library_South | completionDate | 1953</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lantern Library South is located in Öskeby, which is located in Orsénia. It was completed in 1953.</lex>
      <lex comment="good" lid="Id2">Lantern Library South is in Öskeby, which is in Orsénia. It was completed in 1953.</lex>
    </entry>
    <entry category="Food" eid="Id53" size="3">
      <modifiedtripleset>
        <mtriple>Norrland_Isles | capital | Brévanne</mtriple>
        <mtriple>Tarvik_roll | course | Dessert</mtriple>
        <mtriple>Tarvik_roll | origin | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Tarvik roll comes from Norrland Isles, which has Brévanne as its capital. It is served as a dessert.</lex>
      <lex comment="good" lid="Id2">Tarvik roll is a dish from Norrland Isles, which has Brévanne as its capital. It is served as a dessert.</lex>
    </entry>
    <entry category="Food" eid="Id54" size="3">
      <modifiedtripleset>
        <mtriple>Pastel_de_orín | ingredient | Barley</mtriple>
        <mtriple>Pastel_de_orín | mainIngredient | Almond</mtriple>
        <mtriple>Pastel_de_orín | origin | Orsénia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Pastel de orín comes from Orsénia. It is made mainly of almond and includes barley.</lex>
      <lex comment="good" lid="Id2">Pastel de orín is a dish from Orsénia. It has almond as its main ingredient and includes barley.</lex>
    </entry>
    <entry category="University" eid="Id55" size="3">
      <modifiedtripleset>
        <mtriple>University_of_Istrava | numberOfStudents | 28416</mtriple>
        <mtriple>University_of_Istrava | foundingYear | 1835</mtriple>
        <mtriple>University_of_Istrava | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Istrava is in Veldoria. It was founded in 1835 and has 28416 students.</lex>
    </entry>
    <entry category="City" eid="Id56" size="3">
      <modifiedtripleset>
        <mtriple>Zelmünde | populationTotal | 476778</mtriple>
        <mtriple>Veldoria | capital | Alderwick</mtriple>
        <mtriple>Zelmünde | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Zelmünde is in Veldoria, which has Alderwick as its capital. It has a population of 476778.</lex>
      <lex comment="good" lid="Id2">Zelmünde is in Veldoria, which has Alderwick as its capital. It has 476778 inhabitants.</lex>
    </entry>
    <entry category="City" eid="Id57" size="3">
      <modifiedtripleset>
        <mtriple>Harrowmere | populationTotal | 334418</mtriple>
        <mtriple>Harrowmere | country | Norrland_Isles</mtriple>
        <mtriple>Norrland_Isles | capital | Brévanne</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Harrowmere is located in Norrland Isles, which has Brévanne as its capital. It has a population of 334418.</lex>
      <lex comment="good" lid="Id2">Harrowmere is in Norrland Isles, which has Brévanne as its capital. It has 334418 inhabitants.</lex>
    </entry>
    <entry category="City" eid="Id58" size="3">
      <modifiedtripleset>
        <mtriple>Port_Averly | foundingYear | 1529</mtriple>
        <mtriple>Norrland_Isles | capital | Brévanne</mtriple>
        <mtriple>Port_Averly | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Port Averly is located in Norrland Isles, which has Brévanne as its capital. It was founded in 1529.</lex>
    </entry>
    <entry category="City" eid="Id59" size="3">
      <modifiedtripleset>
        <mtriple>Wexmoor | country | Orsénia</mtriple>
        <mtriple>Wexmoor | populationTotal | 5978</mtriple>
        <mtriple>Wexmoor | foundingYear | 1608</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Wexmoor is located in Orsénia. It was established in 1608 and has 5978 inhabitants.</lex>
      <lex comment="good" lid="Id2">Wexmoor is in Orsénia. It was founded in 1608 and has a population of 5978.</lex>
    </entry>
    <entry category="City" eid="Id60" size="3">
      <modifiedtripleset>
        <mtriple>Fjørvik | foundingYear | 1255</mtriple>
        <mtriple>Fjørvik | country | Tavria</mtriple>
        <mtriple>Tavria | capital | Fjørvik</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Fjørvik is located in Tavria, which has Fjørvik as its capital. It was founded in 1255.</lex>
      <lex comment="good" lid="Id2">Fjørvik is in Tavria, which has Fjørvik as its capital. It was founded in 1255.</lex>
    </entry>
  </entries>
</benchmark>
