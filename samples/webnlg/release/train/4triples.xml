<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="Food" eid="Id1" size="4">
      <modifiedtripleset>
        <mtriple>Zürrel | mainIngredient | Honey</mtriple>
        <mtriple>Zürrel | course | Starter</mtriple>
        <mtriple>Zürrel | origin | Orsénia</mtriple>
        <mtriple>Zürrel | ingredient | Rice</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Zürrel comes from Orsénia and is served as a starter. It has honey as its main ingredient and contains rice.</lex>
      <lex comment="good" lid="Id2">Zürrel is a dish from Orsénia and is served as a starter. It has honey as its main ingredient and contains rice.</lex>
    </entry>
    <entry category="Food" eid="Id2" size="4">
      <modifiedtripleset>
        <mtriple>Tarvik_roll | origin | Norrland_Isles</mtriple>
        <mtriple>Tarvik_roll | ingredient | Almond</mtriple>
        <mtriple>Tarvik_roll | course | Dessert</mtriple>
        <mtriple>Tarvik_roll | mainIngredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Tarvik roll is a dish from Norrland Isles and is served as a dessert. It has honey as its main ingredient and contains almond.</lex>
      <lex comment="good" lid="Id2">Tarvik roll is a dish from Norrland Isles and is served as a dessert. It is made mainly of honey and includes almond.</lex>
    </entry>
    <entry category="Building" eid="Id3" size="4">
      <modifiedtripleset>
        <mtriple>Copper_Theatre_West | floorCount | 4</mtriple>
        <mtriple>Copper_Theatre_West | location | Yarrowby</mtriple>
        <mtriple>Copper_Theatre_West | owner | Northgate_Group</mtriple>
        <mtriple>Yarrowby | country | Tavria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Copper Theatre West is in Yarrowby, which is in Tavria. It has 4 floors and is owned by Northgate Group.</lex>
    </entry>
    <entry category="Building" eid="Id4" size="4">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | completionDate | 1864</mtriple>
        <mtriple>Juniper_Theatre_Annex | location | Lúmara</mtriple>
        <mtriple>Lúmara | foundingYear | 1344</mtriple>
        <mtriple>Juniper_Theatre_Annex | owner | Bluefern_Partners</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Juniper Theatre Annex is in Lúmara, which was founded in 1344. It was completed in 1864 and is owned by Bluefern Partners.</lex>
      <lex comment="good" lid="Id2">Juniper Theatre Annex is in Lúmara, which was established in 1344. It was finished in 1864 and belongs to Bluefern Partners.</lex>
    </entry>
    <entry category="Airport" eid="Id5" size="4">
      <modifiedtripleset>
        <mtriple>Rosmaré_International_Airport | cityServed | Rosmaré</mtriple>
        <mtriple>Rosmaré_International_Airport | operatingOrganisation | Ironleaf_Trust</mtriple>
        <mtriple>Rosmaré_International_Airport | elevationAboveTheSeaLevel | 242</mtriple>
        <mtriple>Rosmaré_International_Airport | runwayLength | 1370</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Rosmaré International Airport serves Rosmaré and is run by Ironleaf Trust. It has a runway that is 1370 metres long and lies 242 metres above sea level.</lex>
      <lex comment="good" lid="Id2">Rosmaré International Airport serves Rosmaré and is run by Ironleaf Trust. It has a runway length of 1370 metres and is 242 metres above sea level.</lex>
    </entry>
    <entry category="Airport" eid="Id6" size="4">
      <modifiedtripleset>
        <mtriple>Port_Averly_International_Airport | operatingOrganisation | Solène_Estates</mtriple>
        <mtriple>Port_Averly_International_Airport | runwayLength | 2670</mtriple>
        <mtriple>Port_Averly_International_Airport | cityServed | Port_Averly</mtriple>
        <mtriple>Port_Averly_International_Airport | elevationAboveTheSeaLevel | 48</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Port Averly International Airport serves the city of Port Averly and is run by Solène Estates. It has a runway that is 2670 metres long and is 48 metres above sea level.</lex>
      <lex comment="good" lid="Id2">Port Averly International Airport serves the city of Port Averly and is operated by Solène Estates. It has a runway that is 2670 metres long and is 48 metres above sea level.</lex>
    </entry>
    <entry category="City" eid="Id7" size="4">
      <modifiedtripleset>
        <mtriple>Quillby | populationTotal | 102514</mtriple>
        <mtriple>Quillby | foundingYear | 1473</mtriple>
        <mtriple>Quillby | country | Orsénia</mtriple>
        <mtriple>Orsénia | capital | Eskelund</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Quillby is in Orsénia, which has Eskelund as its capital. It was established in 1473 and has 102514 inhabitants.</lex>
    </entry>
    <entry category="Food" eid="Id8" size="4">
      <modifiedtripleset>
        <mtriple>Molvé | origin | Norrland_Isles</mtriple>
        <mtriple>Molvé | course | Starter</mtriple>
        <mtriple>Molvé | ingredient | Rice</mtriple>
        <mtriple>Molvé | mainIngredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Molvé is a dish from Norrland Isles and is served as a starter. It has honey as its main ingredient and contains rice.</lex>
    </entry>
    <entry category="Building" eid="Id9" size="4">
      <modifiedtripleset>
        <mtriple>Lantern_Theatre_North | architecturalStyle | Art_Deco</mtriple>
        <mtriple>Lantern_Theatre_North | location | Rosmaré</mtriple>
        <mtriple>Lantern_Theatre_North | completionDate | 2000</mtriple>
        <mtriple>Lantern_Theatre_North | owner | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lantern Theatre North is located in Rosmaré and has the Art Deco style. It was completed in 2000 and belongs to Northgate Group.</lex>
      <lex comment="good" lid="Id2">Lantern Theatre North is in Rosmaré and is built in the Art Deco style. It was completed in 2000 and belongs to Northgate Group.</lex>
    </entry>
    <entry category="Building" eid="Id10" size="4">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | completionDate | 1864</mtriple>
        <mtriple>Juniper_Theatre_Annex | architecturalStyle | Gothic</mtriple>
        <mtriple>Lúmara | foundingYear | 1344</mtriple>
        <mtriple>Juniper_Theatre_Annex | location | Lúmara</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Juniper Theatre Annex is located in Lúmara, which was established in 1344. It has the Gothic style and was completed in 1864.</lex>
      <lex comment="good" lid="Id2">Juniper Theatre Annex is located in Lúmara, which was established in 1344. It is built in the Gothic style and was completed in 1864.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id11" size="4">
      <modifiedtripleset>
        <mtriple>Zelmünde_United | foundingYear | 1935</mtriple>
        <mtriple>Zelmünde_United | league | Northern_Division</mtriple>
        <mtriple>Zelmünde_United | numberOfMembers | 8421</mtriple>
        <mtriple>Zelmünde_United | ground | Millpond_Stadium</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Zelmünde United plays at Millpond Stadium and was founded in 1935. It competes in the Northern Division and has 8421 members.</lex>
      <lex comment="good" lid="Id2">Zelmünde United has its ground at Millpond Stadium and was founded in 1935. It competes in the Northern Division and has 8421 members.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id12" size="4">
      <modifiedtripleset>
        <mtriple>Wexmoor_Rovers | numberOfMembers | 6338</mtriple>
        <mtriple>Wexmoor_Rovers | ground | Millpond_Park</mtriple>
        <mtriple>Wexmoor_Rovers | foundingYear | 2014</mtriple>
        <mtriple>Wexmoor_Rovers | league | Coastal_League</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Wexmoor Rovers has its ground at Millpond Park and was established in 2014. It competes in the Coastal League and has 6338 members.</lex>
      <lex comment="good" lid="Id2">Wexmoor Rovers plays at Millpond Park and was established in 2014. It competes in the Coastal League and has 6338 members.</lex>
    </entry>
    <entry category="Airport" eid="Id13" size="4">
      <modifiedtripleset>
        <mtriple>East_Brindle_International_Airport | operatingOrganisation | Ironleaf_Trust</mtriple>
        <mtriple>East_Brindle_International_Airport | elevationAboveTheSeaLevel | 820</mtriple>
        <mtriple>East_Brindle_International_Airport | cityServed | East_Brindle</mtriple>
        <mtriple>East_Brindle_International_Airport | runwayLength | 2450</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">East Brindle International Airport serves East Brindle and is operated by Ironleaf Trust. It has a runway length of 2450 metres and is 820 metres above sea level.</lex>
      <lex comment="good" lid="Id2">East Brindle International Airport serves East Brindle and is run by Ironleaf Trust. It has a runway that is 2450 metres long and is 820 metres above sea level.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id14" size="4">
      <modifiedtripleset>
        <mtriple>Öskeby_Athletic | league | Northern_Division</mtriple>
        <mtriple>Öskeby_Athletic | foundingYear | 1928</mtriple>
        <mtriple>Öskeby_Athletic | ground | Millpond_Stadium</mtriple>
        <mtriple>Öskeby_Athletic | numberOfMembers | 8830</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Öskeby Athletic has its ground at Millpond Stadium and was founded in 1928. It plays in the Northern Division and has 8830 members.</lex>
      <lex comment="good" lid="Id2">Öskeby Athletic plays at Millpond Stadium and was founded in 1928. It competes in the Northern Division and has 8830 members.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id15" size="4">
      <modifiedtripleset>
        <mtriple>Kestrelby_United | foundingYear | 1835</mtriple>
        <mtriple>Kestrelby_United | numberOfMembers | 7013</mtriple>
        <mtriple>Kestrelby_United | league | Première_Ligue</mtriple>
        <mtriple>Kestrelby_United | ground | Foundry_Park</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Kestrelby United has its ground at Foundry Park and was established in 1835. It plays in the Première Ligue and has 7013 members.</lex>
      <lex comment="good" lid="Id2">Kestrelby United has its ground at Foundry Park and was established in 1835. It competes in the Première Ligue and has 7013 members.</lex>
    </entry>
    <entry category="Building" eid="Id16" size="4">
      <modifiedtripleset>
        <mtriple>Willow_House_Annex | architecturalStyle | Modernist</mtriple>
        <mtriple>Willow_House_Annex | completionDate | 1870</mtriple>
        <mtriple>Willow_House_Annex | location | Istrava</mtriple>
        <mtriple>Willow_House_Annex | floorCount | 46</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Willow House Annex is located in Istrava and is built in the Modernist style. It was completed in 1870 and has 46 floors.</lex>
      <lex comment="good" lid="Id2">Willow House Annex is located in Istrava and is built in the Modernist style. It was finished in 1870 and has 46 floors.</lex>
    </entry>
    <entry category="Airport" eid="Id17" size="4">
      <modifiedtripleset>
        <mtriple>Jorvale_Airport | runwayLength | 3790</mtriple>
        <mtriple>Jorvale_Airport | cityServed | Jorvale</mtriple>
        <mtriple>Jorvale_Airport | elevationAboveTheSeaLevel | 651</mtriple>
        <mtriple>Jorvale | populationTotal | 123506</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Jorvale Airport serves Jorvale, which has 123506 inhabitants. It has a runway length of 3790 metres and is 651 metres above sea level.</lex>
      <lex comment="good" lid="Id2">Jorvale Airport serves Jorvale, which has 123506 inhabitants. It has a runway that is 3790 metres long and lies 651 metres above sea level.</lex>
    </entry>
    <entry category="Food" eid="Id18" size="4">
      <modifiedtripleset>
        <mtriple>Nettlecrust | mainIngredient | Almond</mtriple>
        <mtriple>Nettlecrust | course | Dessert</mtriple>
        <mtriple>Nettlecrust | origin | Estmark</mtriple>
        <mtriple>Nettlecrust | ingredient | Potato</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Nettlecrust comes from Estmark and is served as a dessert. It is made mainly of almond and contains potato.</lex>
      <lex comment="good" lid="Id2">Nettlecrust comes from Estmark and is served as a dessert. It has almond as its main ingredient and includes potato.</lex>
    </entry>
    <entry category="Food" eid="Id19" size="4">
      <modifiedtripleset>
        <mtriple>Crème_velour | course | Dessert</mtriple>
        <mtriple>Crème_velour | ingredient | Honey</mtriple>
        <mtriple>Norrland_Isles | capital | Brévanne</mtriple>
        <mtriple>Crème_velour | origin | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Crème velour comes from Norrland Isles, which has Brévanne as its capital. It is served as a dessert and includes honey.</lex>
    </entry>
    <entry category="City" eid="Id20" size="4">
      <modifiedtripleset>
        <mtriple>Galdrin | foundingYear | 1690</mtriple>
        <mtriple>Galdrin | populationTotal | 265506</mtriple>
        <mtriple>Veldoria | currency | Veldorian_crown</mtriple>
        <mtriple>Galdrin | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Galdrin is located in Veldoria, which uses the Veldorian crown as its currency. It was founded in 1690 and has a population of 265506.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id21" size="4">
      <modifiedtripleset>
        <mtriple>San_Telmío_Athletic | league | Première_Ligue</mtriple>
        <mtriple>San_Telmío_Athletic | numberOfMembers | 5986</mtriple>
        <mtriple>San_Telmío_Athletic | foundingYear | 1937</mtriple>
        <mtriple>San_Telmío_Athletic | ground | Orchard_Park</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">San Telmío Athletic has its ground at Orchard Park and was established in 1937. It competes in the Première Ligue and has 5986 members.</lex>
      <lex comment="good" lid="Id2">San Telmío Athletic plays at Orchard Park and was founded in 1937. It plays in the Première Ligue and has 5986 members.</lex>
    </entry>
    <entry category="City" eid="Id22" size="4">
      <modifiedtripleset>
        <mtriple>Kestrelby | country | Orsénia</mtriple>
        <mtriple>Kestrelby | populationTotal | 272087</mtriple>
        <mtriple>Kestrelby | foundingYear | 1554</mtriple>
        <mtriple>Orsénia | capital | Eskelund</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Kestrelby is in Orsénia, which has Eskelund as its capital. It was established in 1554 and has 272087 inhabitants.</lex>
      <lex comment="good" lid="Id2">Kestrelby is in Orsénia, which has Eskelund as its capital. It was established in 1554 and has a population of 272087.</lex>
    </entry>
    <entry category="Building" eid="Id23" size="4">
      <modifiedtripleset>
        <mtriple>Amber_Hall | location | Brévanne</mtriple>
        <mtriple>Amber_Hall | completionDate | 1976</mtriple>
        <mtriple>Amber_Hall | architecturalStyle | Baroque</mtriple>
        <mtriple>Amber_Hall | floorCount | 43</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Amber Hall is in Brévanne and is built in the Baroque style. It was finished in 1976 and has 43 floors.</lex>
      <lex comment="good" lid="Id2">Amber Hall is located in Brévanne and has the Baroque style. It was completed in 1976 and has 43 floors.</lex>
    </entry>
    <entry category="Food" eid="Id24" size="4">
      <modifiedtripleset>
        <mtriple>Nettlecrust | course | Dessert</mtriple>
        <mtriple>Estmark | capital | Corvessa</mtriple>
        <mtriple>Nettlecrust | origin | Estmark</mtriple>
        <mtriple>Nettlecrust | ingredient | Potato</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Nettlecrust is a dish from Estmark, which has Corvessa as its capital. It is served as a dessert and contains potato.</lex>
      <lex comment="good" lid="Id2">Nettlecrust is a dish from Estmark, which has Corvessa as its capital. It is served as a dessert and includes potato.</lex>
    </entry>
    <entry category="City" eid="Id25" size="4">
      <modifiedtripleset>
        <mtriple>Marnholt | foundingYear | 1776</mtriple>
        <mtriple>Veldoria | capital | Alderwick</mtriple>
        <mtriple>Marnholt | country | Veldoria</mtriple>
        <mtriple>Marnholt | populationTotal | 186786</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Marnholt is located in Veldoria, which has Alderwick as its capital. It was founded in 1776 and has a population of 186786.</lex>
      <lex comment="good" lid="Id2">Marnholt is located in Veldoria, which has Alderwick as its capital. It was established in 1776 and has a population of 186786.</lex>
    </entry>
    <entry category="Building" eid="Id26" size="4">
      <modifiedtripleset>
        <mtriple>Heron_Tower_South | owner | Solène_Estates</mtriple>
        <mtriple>Heron_Tower_South | location | Zelmünde</mtriple>
        <mtriple>Heron_Tower_South | completionDate | 1978</mtriple>
        <mtriple>Zelmünde | populationTotal | 476778</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron Tower South is located in Zelmünde, which has 476778 inhabitants. It was finished in 1978 and belongs to Solène Estates.</lex>
      <lex comment="good" lid="Id2">Heron Tower South is in Zelmünde, which has a population of 476778. It was completed in 1978 and is owned by Solène Estates.</lex>
    </entry>
    <entry category="Building" eid="Id27" size="4">
      <modifiedtripleset>
        <mtriple>Lantern_Library | completionDate | 1935</mtriple>
        <mtriple>Lantern_Library | location | Eskelund</mtriple>
        <mtriple>Lantern_Library | owner | Northgate_Group</mtriple>
        <mtriple>Lantern_Library | architecturalStyle | Modernist</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lantern Library is in Eskelund and has the Modernist style. It was finished in 1935 and belongs to Northgate Group.</lex>
      <lex comment="good" lid="Id2">Lantern Library is in Eskelund and has the Modernist style. It was completed in 1935 and belongs to Northgate Group.</lex>
    </entry>
    <entry category="Building" eid="Id28" size="4">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | location | Lúmara</mtriple>
        <mtriple>Juniper_Theatre_Annex | owner | Bluefern_Partners</mtriple>
        <mtriple>Juniper_Theatre_Annex | architecturalStyle | Gothic</mtriple>
        <mtriple>Juniper_Theatre_Annex | completionDate | 1864</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Juniper Theatre Annex is located in Lúmara and is built in the Gothic style. It was finished in 1864 and belongs to Bluefern Partners.</lex>
      <lex comment="good" lid="Id2">Juniper Theatre Annex is located in Lúmara and is built in the Gothic style. It was completed in 1864 and belongs to Bluefern Partners.</lex>
    </entry>
    <entry category="Food" eid="Id29" size="4">
      <modifiedtripleset>
        <mtriple>Harlow_broth | course | Starter</mtriple>
        <mtriple>Harlow_broth | ingredient | Apple</mtriple>
        <mtriple>Harlow_broth | origin | Tavria</mtriple>
        <mtriple>Tavria | currency | Tavrian_dinar</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Harlow broth is a dish from Tavria, which uses the Tavrian dinar as its currency. It is served as a starter and contains apple.</lex>
    </entry>
    <entry category="Food" eid="Id30" size="4">
      <modifiedtripleset>
        <mtriple>Pastel_de_orín | ingredient | Barley</mtriple>
        <mtriple>Pastel_de_orín | course | Dessert</mtriple>
        <mtriple>Pastel_de_orín | mainIngredient | Almond</mtriple>
        <mtriple>Pastel_de_orín | origin | Orsénia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Pastel de orín comes from Orsénia and is served as a dessert. It has almond as its main ingredient and includes barley.</lex>
      <lex comment="good" lid="Id2">Pastel de orín is a dish from Orsénia and is served as a dessert. It is made mainly of almond and contains barley.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id31" size="4">
      <modifiedtripleset>
        <mtriple>Avel_River | length | 251</mtriple>
        <mtriple>Avel_River | country | Estmark</mtriple>
        <mtriple>Estmark | currency | Estmark_florin</mtriple>
        <mtriple>Avel_River | riverMouth | Lake_Solmé</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Avel River is located in Estmark, which uses the Estmark florin as its currency. It is 251 kilometres long and ends in Lake Solmé.</lex>
    </entry>
    <entry category="City" eid="Id32" size="4">
      <modifiedtripleset>
        <mtriple>Alderwick | country | Veldoria</mtriple>
        <mtriple>Veldoria | capital | Alderwick</mtriple>
        <mtriple>Alderwick | foundingYear | 1439</mtriple>
        <mtriple>Alderwick | populationTotal | 453977</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Alderwick is located in Veldoria, which has Alderwick as its capital. It was established in 1439 and has a population of 453977.</lex>
      <lex comment="good" lid="Id2">Alderwick is located in Veldoria, which has Alderwick as its capital. It was established in 1439 and has 453977 inhabitants.</lex>
    </entry>
    <entry category="Building" eid="Id33" size="4">
      <modifiedtripleset>
        <mtriple>Ulmsted | foundingYear | 1707</mtriple>
        <mtriple>Heron_House_West | owner | Brightwater_Holdings</mtriple>
        <mtriple>Heron_House_West | architecturalStyle | Baroque</mtriple>
        <mtriple>Heron_House_West | location | Ulmsted</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron House West is located in Ulmsted, which was established in 1707. It is built in the Baroque style and belongs to Brightwater Holdings.</lex>
      <lex comment="good" lid="Id2">Heron House West is located in Ulmsted, which was founded in 1707. It has the Baroque style and belongs to Brightwater Holdings.</lex>
    </entry>
    <entry category="Building" eid="Id34" size="4">
      <modifiedtripleset>
        <mtriple>Heron_Tower | architecturalStyle | Gothic</mtriple>
        <mtriple>Heron_Tower | floorCount | 35</mtriple>
        <mtriple>Heron_Tower | owner | Brightwater_Holdings</mtriple>
        <mtriple>Heron_Tower | completionDate | 1988</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron Tower has the Gothic style and was completed in 1988. It has 35 floors and belongs to Brightwater Holdings.</lex>
      <lex comment="good" lid="Id2">Heron Tower has the Gothic style and was completed in 1988. It has 35 floors and is owned by Brightwater Holdings.</lex>
    </entry>
    <entry category="University" eid="Id35" size="4">
      <modifiedtripleset>
        <mtriple>University_of_Vélora | country | Caldonia</mtriple>
        <mtriple>University_of_Vélora | foundingYear | 1872</mtriple>
        <mtriple>University_of_Vélora | numberOfStudents | 22248</mtriple>
        <mtriple>Caldonia | currency | Caldonian_pound</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Vélora is in Caldonia, which uses the Caldonian pound as its currency. It was founded in 1872 and has 22248 students.</lex>
      <lex comment="good" lid="Id2">University of Vélora is located in Caldonia, which uses the Caldonian pound as its currency. It was established in 1872 and has 22248 students.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id36" size="4">
      <modifiedtripleset>
        <mtriple>Irsk_River | country | Tavria</mtriple>
        <mtriple>Irsk_River | length | 50</mtriple>
        <mtriple>Irsk_River | riverMouth | Lake_Ashlow</mtriple>
        <mtriple>Tavria | currency | Tavrian_dinar</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Irsk River is in Tavria, which uses the Tavrian dinar as its currency. It is 50 kilometres long and flows into Lake Ashlow.</lex>
      <lex comment="good" lid="Id2">Irsk River is in Tavria, which uses the Tavrian dinar as its currency. It is 50 kilometres long and ends in Lake Ashlow.</lex>
    </entry>
    <entry category="Airport" eid="Id37" size="4">
      <modifiedtripleset>
        <mtriple>East_Brindle_International_Airport | runwayLength | 2450</mtriple>
        <mtriple>East_Brindle_International_Airport | cityServed | East_Brindle</mtriple>
        <mtriple>East_Brindle_International_Airport | elevationAboveTheSeaLevel | 820</mtriple>
        <mtriple>East_Brindle | country | Caldonia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">East Brindle International Airport serves the city of East Brindle, which is in Caldonia. It has a runway length of 2450 metres and lies 820 metres above sea level.</lex>
      <lex comment="good" lid="Id2">East Brindle International Airport serves the city of East Brindle, which is located in Caldonia. It has a runway that is 2450 metres long and is 820 metres above sea level.</lex>
    </entry>
    <entry category="Building" eid="Id38" size="4">
      <modifiedtripleset>
        <mtriple>Amber_Hall_North | location | Nørhavn</mtriple>
        <mtriple>Amber_Hall_North | floorCount | 31</mtriple>
        <mtriple>Nørhavn | populationTotal | 295456</mtriple>
        <mtriple>Amber_Hall_North | completionDate | 1898</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Amber Hall North is in Nørhavn, which has a population of 295456. It was completed in 1898 and has 31 floors.</lex>
      <lex comment="good" lid="Id2">Amber Hall North is in Nørhavn, which has 295456 inhabitants. It was completed in 1898 and has 31 floors.</lex>
    </entry>
    <entry category="City" eid="Id39" size="4">
      <modifiedtripleset>
        <mtriple>Estmark | currency | Estmark_florin</mtriple>
        <mtriple>Ulmsted | populationTotal | 441411</mtriple>
        <mtriple>Ulmsted | foundingYear | 1707</mtriple>
        <mtriple>Ulmsted | country | Estmark</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Ulmsted is in Estmark, which uses the Estmark florin as its currency. It was founded in 1707 and has 441411 inhabitants.</lex>
    </entry>
    <entry category="Airport" eid="Id40" size="4">
      <modifiedtripleset>
        <mtriple>Jorvale_Airport | operatingOrganisation | Solène_Estates</mtriple>
        <mtriple>Jorvale_Airport | elevationAboveTheSeaLevel | 651</mtriple>
        <mtriple>Jorvale_Airport | cityServed | Jorvale</mtriple>
        <mtriple>Jorvale_Airport | runwayLength | 3790</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Jorvale Airport serves the city of Jorvale and is run by Solène Estates. It has a runway that is 3790 metres long and lies 651 metres above sea level.</lex>
      <lex comment="good" lid="Id2">Jorvale Airport serves the city of Jorvale and is run by Solène Estates. It has a runway length of 3790 metres and lies 651 metres above sea level.</lex>
    </entry>
  </entries>
</benchmark>
