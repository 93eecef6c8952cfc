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
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Zürrel | origin | Orsénia</striple>
            <striple>Zürrel | course | Starter</striple>
          </sentence>
          <sentence ID="2">
            <striple>Zürrel | mainIngredient | Honey</striple>
            <striple>Zürrel | ingredient | Rice</striple>
          </sentence>
        </sortedtripleset>
        <text>Zürrel comes from Orsénia and is served as a starter. It has honey as its main ingredient and contains rice.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Zürrel | origin | Orsénia</striple>
            <striple>Zürrel | course | Starter</striple>
          </sentence>
          <sentence ID="2">
            <striple>Zürrel | mainIngredient | Honey</striple>
            <striple>Zürrel | ingredient | Rice</striple>
          </sentence>
        </sortedtripleset>
        <text>Zürrel is a dish from Orsénia and is served as a starter. It has honey as its main ingredient and contains rice.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id2" size="4">
      <modifiedtripleset>
        <mtriple>Tarvik_roll | origin | Norrland_Isles</mtriple>
        <mtriple>Tarvik_roll | ingredient | Almond</mtriple>
        <mtriple>Tarvik_roll | course | Dessert</mtriple>
        <mtriple>Tarvik_roll | mainIngredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Tarvik_roll | origin | Norrland_Isles</striple>
            <striple>Tarvik_roll | course | Dessert</striple>
          </sentence>
          <sentence ID="2">
            <striple>Tarvik_roll | mainIngredient | Honey</striple>
            <striple>Tarvik_roll | ingredient | Almond</striple>
          </sentence>
        </sortedtripleset>
        <text>Tarvik roll is a dish from Norrland Isles and is served as a dessert. It has honey as its main ingredient and contains almond.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Tarvik_roll | origin | Norrland_Isles</striple>
            <striple>Tarvik_roll | course | Dessert</striple>
          </sentence>
          <sentence ID="2">
            <striple>Tarvik_roll | mainIngredient | Honey</striple>
            <striple>Tarvik_roll | ingredient | Almond</striple>
          </sentence>
        </sortedtripleset>
        <text>Tarvik roll is a dish from Norrland Isles and is served as a dessert. It is made mainly of honey and includes almond.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id3" size="4">
      <modifiedtripleset>
        <mtriple>Copper_Theatre_West | floorCount | 4</mtriple>
        <mtriple>Copper_Theatre_West | location | Yarrowby</mtriple>
        <mtriple>Copper_Theatre_West | owner | Northgate_Group</mtriple>
        <mtriple>Yarrowby | country | Tavria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Copper_Theatre_West | location | Yarrowby</striple>
            <striple>Yarrowby | country | Tavria</striple>
          </sentence>
          <sentence ID="2">
            <striple>Copper_Theatre_West | floorCount | 4</striple>
            <striple>Copper_Theatre_West | owner | Northgate_Group</striple>
          </sentence>
        </sortedtripleset>
        <text>Copper Theatre West is in Yarrowby, which is in Tavria. It has 4 floors and is owned by Northgate Group.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id4" size="4">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | completionDate | 1864</mtriple>
        <mtriple>Juniper_Theatre_Annex | location | Lúmara</mtriple>
        <mtriple>Lúmara | foundingYear | 1344</mtriple>
        <mtriple>Juniper_Theatre_Annex | owner | Bluefern_Partners</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_Annex | location | Lúmara</striple>
            <striple>Lúmara | foundingYear | 1344</striple>
          </sentence>
          <sentence ID="2">
            <striple>Juniper_Theatre_Annex | completionDate | 1864</striple>
            <striple>Juniper_Theatre_Annex | owner | Bluefern_Partners</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre Annex is in Lúmara, which was founded in 1344. It was completed in 1864 and is owned by Bluefern Partners.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_Annex | location | Lúmara</striple>
            <striple>Lúmara | foundingYear | 1344</striple>
          </sentence>
          <sentence ID="2">
            <striple>Juniper_Theatre_Annex | completionDate | 1864</striple>
            <striple>Juniper_Theatre_Annex | owner | Bluefern_Partners</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre Annex is in Lúmara, which was established in 1344. It was finished in 1864 and belongs to Bluefern Partners.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id5" size="4">
      <modifiedtripleset>
        <mtriple>Rosmaré_International_Airport | cityServed | Rosmaré</mtriple>
        <mtriple>Rosmaré_International_Airport | operatingOrganisation | Ironleaf_Trust</mtriple>
        <mtriple>Rosmaré_International_Airport | elevationAboveTheSeaLevel | 242</mtriple>
        <mtriple>Rosmaré_International_Airport | runwayLength | 1370</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Rosmaré_International_Airport | cityServed | Rosmaré</striple>
            <striple>Rosmaré_International_Airport | operatingOrganisation | Ironleaf_Trust</striple>
          </sentence>
          <sentence ID="2">
            <striple>Rosmaré_International_Airport | runwayLength | 1370</striple>
            <striple>Rosmaré_International_Airport | elevationAboveTheSeaLevel | 242</striple>
          </sentence>
        </sortedtripleset>
        <text>Rosmaré International Airport serves Rosmaré and is run by Ironleaf Trust. It has a runway that is 1370 metres long and lies 242 metres above sea level.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Rosmaré_International_Airport | cityServed | Rosmaré</striple>
            <striple>Rosmaré_International_Airport | operatingOrganisation | Ironleaf_Trust</striple>
          </sentence>
          <sentence ID="2">
            <striple>Rosmaré_International_Airport | runwayLength | 1370</striple>
            <striple>Rosmaré_International_Airport | elevationAboveTheSeaLevel | 242</striple>
          </sentence>
        </sortedtripleset>
        <text>Rosmaré International Airport serves Rosmaré and is run by Ironleaf Trust. It has a runway length of 1370 metres and is 242 metres above sea level.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id6" size="4">
      <modifiedtripleset>
        <mtriple>Port_Averly_International_Airport | operatingOrganisation | Solène_Estates</mtriple>
        <mtriple>Port_Averly_International_Airport | runwayLength | 2670</mtriple>
        <mtriple>Port_Averly_International_Airport | cityServed | Port_Averly</mtriple>
        <mtriple>Port_Averly_International_Airport | elevationAboveTheSeaLevel | 48</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Port_Averly_International_Airport | cityServed | Port_Averly</striple>
            <striple>Port_Averly_International_Airport | operatingOrganisation | Solène_Estates</striple>
          </sentence>
          <sentence ID="2">
            <striple>Port_Averly_International_Airport | runwayLength | 2670</striple>
            <striple>Port_Averly_International_Airport | elevationAboveTheSeaLevel | 48</striple>
          </sentence>
        </sortedtripleset>
        <text>Port Averly International Airport serves the city of Port Averly and is run by Solène Estates. It has a runway that is 2670 metres long and is 48 metres above sea level.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Port_Averly_International_Airport | cityServed | Port_Averly</striple>
            <striple>Port_Averly_International_Airport | operatingOrganisation | Solène_Estates</striple>
          </sentence>
          <sentence ID="2">
            <striple>Port_Averly_International_Airport | runwayLength | 2670</striple>
            <striple>Port_Averly_International_Airport | elevationAboveTheSeaLevel | 48</striple>
          </sentence>
        </sortedtripleset>
        <text>Port Averly International Airport serves the city of Port Averly and is operated by Solène Estates. It has a runway that is 2670 metres long and is 48 metres above sea level.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id7" size="4">
      <modifiedtripleset>
        <mtriple>Quillby | populationTotal | 102514</mtriple>
        <mtriple>Quillby | foundingYear | 1473</mtriple>
        <mtriple>Quillby | country | Orsénia</mtriple>
        <mtriple>Orsénia | capital | Eskelund</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Quillby | country | Orsénia</striple>
            <striple>Orsénia | capital | Eskelund</striple>
          </sentence>
          <sentence ID="2">
            <striple>Quillby | foundingYear | 1473</striple>
            <striple>Quillby | populationTotal | 102514</striple>
          </sentence>
        </sortedtripleset>
        <text>Quillby is in Orsénia, which has Eskelund as its capital. It was established in 1473 and has 102514 inhabitants.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id8" size="4">
      <modifiedtripleset>
        <mtriple>Molvé | origin | Norrland_Isles</mtriple>
        <mtriple>Molvé | course | Starter</mtriple>
        <mtriple>Molvé | ingredient | Rice</mtriple>
        <mtriple>Molvé | mainIngredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Molvé | origin | Norrland_Isles</striple>
            <striple>Molvé | course | Starter</striple>
          </sentence>
          <sentence ID="2">
            <striple>Molvé | mainIngredient | Honey</striple>
            <striple>Molvé | ingredient | Rice</striple>
          </sentence>
        </sortedtripleset>
        <text>Molvé is a dish from Norrland Isles and is served as a starter. It has honey as its main ingredient and contains rice.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id9" size="4">
      <modifiedtripleset>
        <mtriple>Lantern_Theatre_North | architecturalStyle | Art_Deco</mtriple>
        <mtriple>Lantern_Theatre_North | location | Rosmaré</mtriple>
        <mtriple>Lantern_Theatre_North | completionDate | 2000</mtriple>
        <mtriple>Lantern_Theatre_North | owner | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Theatre_North | location | Rosmaré</striple>
            <striple>Lantern_Theatre_North | architecturalStyle | Art_Deco</striple>
          </sentence>
          <sentence ID="2">
            <striple>Lantern_Theatre_North | completionDate | 2000</striple>
            <striple>Lantern_Theatre_North | owner | Northgate_Group</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Theatre North is located in Rosmaré and has the Art Deco style. It was completed in 2000 and belongs to Northgate Group.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Theatre_North | location | Rosmaré</striple>
            <striple>Lantern_Theatre_North | architecturalStyle | Art_Deco</striple>
          </sentence>
          <sentence ID="2">
            <striple>Lantern_Theatre_North | completionDate | 2000</striple>
            <striple>Lantern_Theatre_North | owner | Northgate_Group</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Theatre North is in Rosmaré and is built in the Art Deco style. It was completed in 2000 and belongs to Northgate Group.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id10" size="4">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | completionDate | 1864</mtriple>
        <mtriple>Juniper_Theatre_Annex | architecturalStyle | Gothic</mtriple>
        <mtriple>Lúmara | foundingYear | 1344</mtriple>
        <mtriple>Juniper_Theatre_Annex | location | Lúmara</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_Annex | location | Lúmara</striple>
            <striple>Lúmara | foundingYear | 1344</striple>
          </sentence>
          <sentence ID="2">
            <striple>Juniper_Theatre_Annex | architecturalStyle | Gothic</striple>
            <striple>Juniper_Theatre_Annex | completionDate | 1864</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre Annex is located in Lúmara, which was established in 1344. It has the Gothic style and was completed in 1864.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_Annex | location | Lúmara</striple>
            <striple>Lúmara | foundingYear | 1344</striple>
          </sentence>
          <sentence ID="2">
            <striple>Juniper_Theatre_Annex | architecturalStyle | Gothic</striple>
            <striple>Juniper_Theatre_Annex | completionDate | 1864</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre Annex is located in Lúmara, which was established in 1344. It is built in the Gothic style and was completed in 1864.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id11" size="4">
      <modifiedtripleset>
        <mtriple>Zelmünde_United | foundingYear | 1935</mtriple>
        <mtriple>Zelmünde_United | league | Northern_Division</mtriple>
        <mtriple>Zelmünde_United | numberOfMembers | 8421</mtriple>
        <mtriple>Zelmünde_United | ground | Millpond_Stadium</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Zelmünde_United | ground | Millpond_Stadium</striple>
            <striple>Zelmünde_United | foundingYear | 1935</striple>
          </sentence>
          <sentence ID="2">
            <striple>Zelmünde_United | league | Northern_Division</striple>
            <striple>Zelmünde_United | numberOfMembers | 8421</striple>
          </sentence>
        </sortedtripleset>
        <text>Zelmünde United plays at Millpond Stadium and was founded in 1935. It competes in the Northern Division and has 8421 members.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Zelmünde_United | ground | Millpond_Stadium</striple>
            <striple>Zelmünde_United | foundingYear | 1935</striple>
          </sentence>
          <sentence ID="2">
            <striple>Zelmünde_United | league | Northern_Division</striple>
            <striple>Zelmünde_United | numberOfMembers | 8421</striple>
          </sentence>
        </sortedtripleset>
        <text>Zelmünde United has its ground at Millpond Stadium and was founded in 1935. It competes in the Northern Division and has 8421 members.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id12" size="4">
      <modifiedtripleset>
        <mtriple>Wexmoor_Rovers | numberOfMembers | 6338</mtriple>
        <mtriple>Wexmoor_Rovers | ground | Millpond_Park</mtriple>
        <mtriple>Wexmoor_Rovers | foundingYear | 2014</mtriple>
        <mtriple>Wexmoor_Rovers | league | Coastal_League</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Wexmoor_Rovers | ground | Millpond_Park</striple>
            <striple>Wexmoor_Rovers | foundingYear | 2014</striple>
          </sentence>
          <sentence ID="2">
            <striple>Wexmoor_Rovers | league | Coastal_League</striple>
            <striple>Wexmoor_Rovers | numberOfMembers | 6338</striple>
          </sentence>
        </sortedtripleset>
        <text>Wexmoor Rovers has its ground at Millpond Park and was established in 2014. It competes in the Coastal League and has 6338 members.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Wexmoor_Rovers | ground | Millpond_Park</striple>
            <striple>Wexmoor_Rovers | foundingYear | 2014</striple>
          </sentence>
          <sentence ID="2">
            <striple>Wexmoor_Rovers | league | Coastal_League</striple>
            <striple>Wexmoor_Rovers | numberOfMembers | 6338</striple>
          </sentence>
        </sortedtripleset>
        <text>Wexmoor Rovers plays at Millpond Park and was established in 2014. It competes in the Coastal League and has 6338 members.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id13" size="4">
      <modifiedtripleset>
        <mtriple>East_Brindle_International_Airport | operatingOrganisation | Ironleaf_Trust</mtriple>
        <mtriple>East_Brindle_International_Airport | elevationAboveTheSeaLevel | 820</mtriple>
        <mtriple>East_Brindle_International_Airport | cityServed | East_Brindle</mtriple>
        <mtriple>East_Brindle_International_Airport | runwayLength | 2450</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>East_Brindle_International_Airport | cityServed | East_Brindle</striple>
            <striple>East_Brindle_International_Airport | operatingOrganisation | Ironleaf_Trust</striple>
          </sentence>
          <sentence ID="2">
            <striple>East_Brindle_International_Airport | runwayLength | 2450</striple>
            <striple>East_Brindle_International_Airport | elevationAboveTheSeaLevel | 820</striple>
          </sentence>
        </sortedtripleset>
        <text>East Brindle International Airport serves East Brindle and is operated by Ironleaf Trust. It has a runway length of 2450 metres and is 820 metres above sea level.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>East_Brindle_International_Airport | cityServed | East_Brindle</striple>
            <striple>East_Brindle_International_Airport | operatingOrganisation | Ironleaf_Trust</striple>
          </sentence>
          <sentence ID="2">
            <striple>East_Brindle_International_Airport | runwayLength | 2450</striple>
            <striple>East_Brindle_International_Airport | elevationAboveTheSeaLevel | 820</striple>
          </sentence>
        </sortedtripleset>
        <text>East Brindle International Airport serves East Brindle and is run by Ironleaf Trust. It has a runway that is 2450 metres long and is 820 metres above sea level.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id14" size="4">
      <modifiedtripleset>
        <mtriple>Öskeby_Athletic | league | Northern_Division</mtriple>
        <mtriple>Öskeby_Athletic | foundingYear | 1928</mtriple>
        <mtriple>Öskeby_Athletic | ground | Millpond_Stadium</mtriple>
        <mtriple>Öskeby_Athletic | numberOfMembers | 8830</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Öskeby_Athletic | ground | Millpond_Stadium</striple>
            <striple>Öskeby_Athletic | foundingYear | 1928</striple>
          </sentence>
          <sentence ID="2">
            <striple>Öskeby_Athletic | league | Northern_Division</striple>
            <striple>Öskeby_Athletic | numberOfMembers | 8830</striple>
          </sentence>
        </sortedtripleset>
        <text>Öskeby Athletic has its ground at Millpond Stadium and was founded in 1928. It plays in the Northern Division and has 8830 members.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Öskeby_Athletic | ground | Millpond_Stadium</striple>
            <striple>Öskeby_Athletic | foundingYear | 1928</striple>
          </sentence>
          <sentence ID="2">
            <striple>Öskeby_Athletic | league | Northern_Division</striple>
            <striple>Öskeby_Athletic | numberOfMembers | 8830</striple>
          </sentence>
        </sortedtripleset>
        <text>Öskeby Athletic plays at Millpond Stadium and was founded in 1928. It competes in the Northern Division and has 8830 members.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id15" size="4">
      <modifiedtripleset>
        <mtriple>Kestrelby_United | foundingYear | 1835</mtriple>
        <mtriple>Kestrelby_United | numberOfMembers | 7013</mtriple>
        <mtriple>Kestrelby_United | league | Première_Ligue</mtriple>
        <mtriple>Kestrelby_United | ground | Foundry_Park</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby_United | ground | Foundry_Park</striple>
            <striple>Kestrelby_United | foundingYear | 1835</striple>
          </sentence>
          <sentence ID="2">
            <striple>Kestrelby_United | league | Première_Ligue</striple>
            <striple>Kestrelby_United | numberOfMembers | 7013</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby United has its ground at Foundry Park and was established in 1835. It plays in the Première Ligue and has 7013 members.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby_United | ground | Foundry_Park</striple>
            <striple>Kestrelby_United | foundingYear | 1835</striple>
          </sentence>
          <sentence ID="2">
            <striple>Kestrelby_United | league | Première_Ligue</striple>
            <striple>Kestrelby_United | numberOfMembers | 7013</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby United has its ground at Foundry Park and was established in 1835. It competes in the Première Ligue and has 7013 members.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id16" size="4">
      <modifiedtripleset>
        <mtriple>Willow_House_Annex | architecturalStyle | Modernist</mtriple>
        <mtriple>Willow_House_Annex | completionDate | 1870</mtriple>
        <mtriple>Willow_House_Annex | location | Istrava</mtriple>
        <mtriple>Willow_House_Annex | floorCount | 46</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Willow_House_Annex | location | Istrava</striple>
            <striple>Willow_House_Annex | architecturalStyle | Modernist</striple>
          </sentence>
          <sentence ID="2">
            <striple>Willow_House_Annex | completionDate | 1870</striple>
            <striple>Willow_House_Annex | floorCount | 46</striple>
          </sentence>
        </sortedtripleset>
        <text>Willow House Annex is located in Istrava and is built in the Modernist style. It was completed in 1870 and has 46 floors.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Willow_House_Annex | location | Istrava</striple>
            <striple>Willow_House_Annex | architecturalStyle | Modernist</striple>
          </sentence>
          <sentence ID="2">
            <striple>Willow_House_Annex | completionDate | 1870</striple>
            <striple>Willow_House_Annex | floorCount | 46</striple>
          </sentence>
        </sortedtripleset>
        <text>Willow House Annex is located in Istrava and is built in the Modernist style. It was finished in 1870 and has 46 floors.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id17" size="4">
      <modifiedtripleset>
        <mtriple>Jorvale_Airport | runwayLength | 3790</mtriple>
        <mtriple>Jorvale_Airport | cityServed | Jorvale</mtriple>
        <mtriple>Jorvale_Airport | elevationAboveTheSeaLevel | 651</mtriple>
        <mtriple>Jorvale | populationTotal | 123506</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Jorvale_Airport | cityServed | Jorvale</striple>
            <striple>Jorvale | populationTotal | 123506</striple>
          </sentence>
          <sentence ID="2">
            <striple>Jorvale_Airport | runwayLength | 3790</striple>
            <striple>Jorvale_Airport | elevationAboveTheSeaLevel | 651</striple>
          </sentence>
        </sortedtripleset>
        <text>Jorvale Airport serves Jorvale, which has 123506 inhabitants. It has a runway length of 3790 metres and is 651 metres above sea level.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Jorvale_Airport | cityServed | Jorvale</striple>
            <striple>Jorvale | populationTotal | 123506</striple>
          </sentence>
          <sentence ID="2">
            <striple>Jorvale_Airport | runwayLength | 3790</striple>
            <striple>Jorvale_Airport | elevationAboveTheSeaLevel | 651</striple>
          </sentence>
        </sortedtripleset>
        <text>Jorvale Airport serves Jorvale, which has 123506 inhabitants. It has a runway that is 3790 metres long and lies 651 metres above sea level.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id18" size="4">
      <modifiedtripleset>
        <mtriple>Nettlecrust | mainIngredient | Almond</mtriple>
        <mtriple>Nettlecrust | course | Dessert</mtriple>
        <mtriple>Nettlecrust | origin | Estmark</mtriple>
        <mtriple>Nettlecrust | ingredient | Potato</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Nettlecrust | origin | Estmark</striple>
            <striple>Nettlecrust | course | Dessert</striple>
          </sentence>
          <sentence ID="2">
            <striple>Nettlecrust | mainIngredient | Almond</striple>
            <striple>Nettlecrust | ingredient | Potato</striple>
          </sentence>
        </sortedtripleset>
        <text>Nettlecrust comes from Estmark and is served as a dessert. It is made mainly of almond and contains potato.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Nettlecrust | origin | Estmark</striple>
            <striple>Nettlecrust | course | Dessert</striple>
          </sentence>
          <sentence ID="2">
            <striple>Nettlecrust | mainIngredient | Almond</striple>
            <striple>Nettlecrust | ingredient | Potato</striple>
          </sentence>
        </sortedtripleset>
        <text>Nettlecrust comes from Estmark and is served as a dessert. It has almond as its main ingredient and includes potato.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id19" size="4">
      <modifiedtripleset>
        <mtriple>Crème_velour | course | Dessert</mtriple>
        <mtriple>Crème_velour | ingredient | Honey</mtriple>
        <mtriple>Norrland_Isles | capital | Brévanne</mtriple>
        <mtriple>Crème_velour | origin | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Crème_velour | origin | Norrland_Isles</striple>
            <striple>Norrland_Isles | capital | Brévanne</striple>
          </sentence>
          <sentence ID="2">
            <striple>Crème_velour | course | Dessert</striple>
            <striple>Crème_velour | ingredient | Honey</striple>
          </sentence>
        </sortedtripleset>
        <text>Crème velour comes from Norrland Isles, which has Brévanne as its capital. It is served as a dessert and includes honey.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id20" size="4">
      <modifiedtripleset>
        <mtriple>Galdrin | foundingYear | 1690</mtriple>
        <mtriple>Galdrin | populationTotal | 265506</mtriple>
        <mtriple>Veldoria | currency | Veldorian_crown</mtriple>
        <mtriple>Galdrin | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Galdrin | country | Veldoria</striple>
            <striple>Veldoria | currency | Veldorian_crown</striple>
          </sentence>
          <sentence ID="2">
            <striple>Galdrin | foundingYear | 1690</striple>
            <striple>Galdrin | populationTotal | 265506</striple>
          </sentence>
        </sortedtripleset>
        <text>Galdrin is located in Veldoria, which uses the Veldorian crown as its currency. It was founded in 1690 and has a population of 265506.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id21" size="4">
      <modifiedtripleset>
        <mtriple>San_Telmío_Athletic | league | Première_Ligue</mtriple>
        <mtriple>San_Telmío_Athletic | numberOfMembers | 5986</mtriple>
        <mtriple>San_Telmío_Athletic | foundingYear | 1937</mtriple>
        <mtriple>San_Telmío_Athletic | ground | Orchard_Park</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>San_Telmío_Athletic | ground | Orchard_Park</striple>
            <striple>San_Telmío_Athletic | foundingYear | 1937</striple>
          </sentence>
          <sentence ID="2">
            <striple>San_Telmío_Athletic | league | Première_Ligue</striple>
            <striple>San_Telmío_Athletic | numberOfMembers | 5986</striple>
          </sentence>
        </sortedtripleset>
        <text>San Telmío Athletic has its ground at Orchard Park and was established in 1937. It competes in the Première Ligue and has 5986 members.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>San_Telmío_Athletic | ground | Orchard_Park</striple>
            <striple>San_Telmío_Athletic | foundingYear | 1937</striple>
          </sentence>
          <sentence ID="2">
            <striple>San_Telmío_Athletic | league | Première_Ligue</striple>
            <striple>San_Telmío_Athletic | numberOfMembers | 5986</striple>
          </sentence>
        </sortedtripleset>
        <text>San Telmío Athletic plays at Orchard Park and was founded in 1937. It plays in the Première Ligue and has 5986 members.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id22" size="4">
      <modifiedtripleset>
        <mtriple>Kestrelby | country | Orsénia</mtriple>
        <mtriple>Kestrelby | populationTotal | 272087</mtriple>
        <mtriple>Kestrelby | foundingYear | 1554</mtriple>
        <mtriple>Orsénia | capital | Eskelund</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby | country | Orsénia</striple>
            <striple>Orsénia | capital | Eskelund</striple>
          </sentence>
          <sentence ID="2">
            <striple>Kestrelby | foundingYear | 1554</striple>
            <striple>Kestrelby | populationTotal | 272087</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby is in Orsénia, which has Eskelund as its capital. It was established in 1554 and has 272087 inhabitants.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby | country | Orsénia</striple>
            <striple>Orsénia | capital | Eskelund</striple>
          </sentence>
          <sentence ID="2">
            <striple>Kestrelby | foundingYear | 1554</striple>
            <striple>Kestrelby | populationTotal | 272087</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby is in Orsénia, which has Eskelund as its capital. It was established in 1554 and has a population of 272087.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id23" size="4">
      <modifiedtripleset>
        <mtriple>Amber_Hall | location | Brévanne</mtriple>
        <mtriple>Amber_Hall | completionDate | 1976</mtriple>
        <mtriple>Amber_Hall | architecturalStyle | Baroque</mtriple>
        <mtriple>Amber_Hall | floorCount | 43</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Hall | location | Brévanne</striple>
            <striple>Amber_Hall | architecturalStyle | Baroque</striple>
          </sentence>
          <sentence ID="2">
            <striple>Amber_Hall | completionDate | 1976</striple>
            <striple>Amber_Hall | floorCount | 43</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Hall is in Brévanne and is built in the Baroque style. It was finished in 1976 and has 43 floors.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Hall | location | Brévanne</striple>
            <striple>Amber_Hall | architecturalStyle | Baroque</striple>
          </sentence>
          <sentence ID="2">
            <striple>Amber_Hall | completionDate | 1976</striple>
            <striple>Amber_Hall | floorCount | 43</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Hall is located in Brévanne and has the Baroque style. It was completed in 1976 and has 43 floors.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id24" size="4">
      <modifiedtripleset>
        <mtriple>Nettlecrust | course | Dessert</mtriple>
        <mtriple>Estmark | capital | Corvessa</mtriple>
        <mtriple>Nettlecrust | origin | Estmark</mtriple>
        <mtriple>Nettlecrust | ingredient | Potato</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Nettlecrust | origin | Estmark</striple>
            <striple>Estmark | capital | Corvessa</striple>
          </sentence>
          <sentence ID="2">
            <striple>Nettlecrust | course | Dessert</striple>
            <striple>Nettlecrust | ingredient | Potato</striple>
          </sentence>
        </sortedtripleset>
        <text>Nettlecrust is a dish from Estmark, which has Corvessa as its capital. It is served as a dessert and contains potato.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Nettlecrust | origin | Estmark</striple>
            <striple>Estmark | capital | Corvessa</striple>
          </sentence>
          <sentence ID="2">
            <striple>Nettlecrust | course | Dessert</striple>
            <striple>Nettlecrust | ingredient | Potato</striple>
          </sentence>
        </sortedtripleset>
        <text>Nettlecrust is a dish from Estmark, which has Corvessa as its capital. It is served as a dessert and includes potato.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id25" size="4">
      <modifiedtripleset>
        <mtriple>Marnholt | foundingYear | 1776</mtriple>
        <mtriple>Veldoria | capital | Alderwick</mtriple>
        <mtriple>Marnholt | country | Veldoria</mtriple>
        <mtriple>Marnholt | populationTotal | 186786</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Marnholt | country | Veldoria</striple>
            <striple>Veldoria | capital | Alderwick</striple>
          </sentence>
          <sentence ID="2">
            <striple>Marnholt | foundingYear | 1776</striple>
            <striple>Marnholt | populationTotal | 186786</striple>
          </sentence>
        </sortedtripleset>
        <text>Marnholt is located in Veldoria, which has Alderwick as its capital. It was founded in 1776 and has a population of 186786.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Marnholt | country | Veldoria</striple>
            <striple>Veldoria | capital | Alderwick</striple>
          </sentence>
          <sentence ID="2">
            <striple>Marnholt | foundingYear | 1776</striple>
            <striple>Marnholt | populationTotal | 186786</striple>
          </sentence>
        </sortedtripleset>
        <text>Marnholt is located in Veldoria, which has Alderwick as its capital. It was established in 1776 and has a population of 186786.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id26" size="4">
      <modifiedtripleset>
        <mtriple>Heron_Tower_South | owner | Solène_Estates</mtriple>
        <mtriple>Heron_Tower_South | location | Zelmünde</mtriple>
        <mtriple>Heron_Tower_South | completionDate | 1978</mtriple>
        <mtriple>Zelmünde | populationTotal | 476778</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_Tower_South | location | Zelmünde</striple>
            <striple>Zelmünde | populationTotal | 476778</striple>
          </sentence>
          <sentence ID="2">
            <striple>Heron_Tower_South | completionDate | 1978</striple>
            <striple>Heron_Tower_South | owner | Solène_Estates</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron Tower South is located in Zelmünde, which has 476778 inhabitants. It was finished in 1978 and belongs to Solène Estates.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_Tower_South | location | Zelmünde</striple>
            <striple>Zelmünde | populationTotal | 476778</striple>
          </sentence>
          <sentence ID="2">
            <striple>Heron_Tower_South | completionDate | 1978</striple>
            <striple>Heron_Tower_South | owner | Solène_Estates</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron Tower South is in Zelmünde, which has a population of 476778. It was completed in 1978 and is owned by Solène Estates.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id27" size="4">
      <modifiedtripleset>
        <mtriple>Lantern_Library | completionDate | 1935</mtriple>
        <mtriple>Lantern_Library | location | Eskelund</mtriple>
        <mtriple>Lantern_Library | owner | Northgate_Group</mtriple>
        <mtriple>Lantern_Library | architecturalStyle | Modernist</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Library | location | Eskelund</striple>
            <striple>Lantern_Library | architecturalStyle | Modernist</striple>
          </sentence>
          <sentence ID="2">
            <striple>Lantern_Library | completionDate | 1935</striple>
            <striple>Lantern_Library | owner | Northgate_Group</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Library is in Eskelund and has the Modernist style. It was finished in 1935 and belongs to Northgate Group.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Library | location | Eskelund</striple>
            <striple>Lantern_Library | architecturalStyle | Modernist</striple>
          </sentence>
          <sentence ID="2">
            <striple>Lantern_Library | completionDate | 1935</striple>
            <striple>Lantern_Library | owner | Northgate_Group</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Library is in Eskelund and has the Modernist style. It was completed in 1935 and belongs to Northgate Group.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id28" size="4">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | location | Lúmara</mtriple>
        <mtriple>Juniper_Theatre_Annex | owner | Bluefern_Partners</mtriple>
        <mtriple>Juniper_Theatre_Annex | architecturalStyle | Gothic</mtriple>
        <mtriple>Juniper_Theatre_Annex | completionDate | 1864</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_Annex | location | Lúmara</striple>
            <striple>Juniper_Theatre_Annex | architecturalStyle | Gothic</striple>
          </sentence>
          <sentence ID="2">
            <striple>Juniper_Theatre_Annex | completionDate | 1864</striple>
            <striple>Juniper_Theatre_Annex | owner | Bluefern_Partners</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre Annex is located in Lúmara and is built in the Gothic style. It was finished in 1864 and belongs to Bluefern Partners.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_Annex | location | Lúmara</striple>
            <striple>Juniper_Theatre_Annex | architecturalStyle | Gothic</striple>
          </sentence>
          <sentence ID="2">
            <striple>Juniper_Theatre_Annex | completionDate | 1864</striple>
            <striple>Juniper_Theatre_Annex | owner | Bluefern_Partners</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre Annex is located in Lúmara and is built in the Gothic style. It was completed in 1864 and belongs to Bluefern Partners.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id29" size="4">
      <modifiedtripleset>
        <mtriple>Harlow_broth | course | Starter</mtriple>
        <mtriple>Harlow_broth | ingredient | Apple</mtriple>
        <mtriple>Harlow_broth | origin | Tavria</mtriple>
        <mtriple>Tavria | currency | Tavrian_dinar</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Harlow_broth | origin | Tavria</striple>
            <striple>Tavria | currency | Tavrian_dinar</striple>
          </sentence>
          <sentence ID="2">
            <striple>Harlow_broth | course | Starter</striple>
            <striple>Harlow_broth | ingredient | Apple</striple>
          </sentence>
        </sortedtripleset>
        <text>Harlow broth is a dish from Tavria, which uses the Tavrian dinar as its currency. It is served as a starter and contains apple.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id30" size="4">
      <modifiedtripleset>
        <mtriple>Pastel_de_orín | ingredient | Barley</mtriple>
        <mtriple>Pastel_de_orín | course | Dessert</mtriple>
        <mtriple>Pastel_de_orín | mainIngredient | Almond</mtriple>
        <mtriple>Pastel_de_orín | origin | Orsénia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Pastel_de_orín | origin | Orsénia</striple>
            <striple>Pastel_de_orín | course | Dessert</striple>
          </sentence>
          <sentence ID="2">
            <striple>Pastel_de_orín | mainIngredient | Almond</striple>
            <striple>Pastel_de_orín | ingredient | Barley</striple>
          </sentence>
        </sortedtripleset>
        <text>Pastel de orín comes from Orsénia and is served as a dessert. It has almond as its main ingredient and includes barley.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Pastel_de_orín | origin | Orsénia</striple>
            <striple>Pastel_de_orín | course | Dessert</striple>
          </sentence>
          <sentence ID="2">
            <striple>Pastel_de_orín | mainIngredient | Almond</striple>
            <striple>Pastel_de_orín | ingredient | Barley</striple>
          </sentence>
        </sortedtripleset>
        <text>Pastel de orín is a dish from Orsénia and is served as a dessert. It is made mainly of almond and contains barley.</text>
      </lex>
    </entry>
    <entry category="BodyOfWater" eid="Id31" size="4">
      <modifiedtripleset>
        <mtriple>Avel_River | length | 251</mtriple>
        <mtriple>Avel_River | country | Estmark</mtriple>
        <mtriple>Estmark | currency | Estmark_florin</mtriple>
        <mtriple>Avel_River | riverMouth | Lake_Solmé</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Avel_River | country | Estmark</striple>
            <striple>Estmark | currency | Estmark_florin</striple>
          </sentence>
          <sentence ID="2">
            <striple>Avel_River | length | 251</striple>
            <striple>Avel_River | riverMouth | Lake_Solmé</striple>
          </sentence>
        </sortedtripleset>
        <text>Avel River is located in Estmark, which uses the Estmark florin as its currency. It is 251 kilometres long and ends in Lake Solmé.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id32" size="4">
      <modifiedtripleset>
        <mtriple>Alderwick | country | Veldoria</mtriple>
        <mtriple>Veldoria | capital | Alderwick</mtriple>
        <mtriple>Alderwick | foundingYear | 1439</mtriple>
        <mtriple>Alderwick | populationTotal | 453977</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Alderwick | country | Veldoria</striple>
            <striple>Veldoria | capital | Alderwick</striple>
          </sentence>
          <sentence ID="2">
            <striple>Alderwick | foundingYear | 1439</striple>
            <striple>Alderwick | populationTotal | 453977</striple>
          </sentence>
        </sortedtripleset>
        <text>Alderwick is located in Veldoria, which has Alderwick as its capital. It was established in 1439 and has a population of 453977.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Alderwick | country | Veldoria</striple>
            <striple>Veldoria | capital | Alderwick</striple>
          </sentence>
          <sentence ID="2">
            <striple>Alderwick | foundingYear | 1439</striple>
            <striple>Alderwick | populationTotal | 453977</striple>
          </sentence>
        </sortedtripleset>
        <text>Alderwick is located in Veldoria, which has Alderwick as its capital. It was established in 1439 and has 453977 inhabitants.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id33" size="4">
      <modifiedtripleset>
        <mtriple>Ulmsted | foundingYear | 1707</mtriple>
        <mtriple>Heron_House_West | owner | Brightwater_Holdings</mtriple>
        <mtriple>Heron_House_West | architecturalStyle | Baroque</mtriple>
        <mtriple>Heron_House_West | location | Ulmsted</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_House_West | location | Ulmsted</striple>
            <striple>Ulmsted | foundingYear | 1707</striple>
          </sentence>
          <sentence ID="2">
            <striple>Heron_House_West | architecturalStyle | Baroque</striple>
            <striple>Heron_House_West | owner | Brightwater_Holdings</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron House West is located in Ulmsted, which was established in 1707. It is built in the Baroque style and belongs to Brightwater Holdings.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_House_West | location | Ulmsted</striple>
            <striple>Ulmsted | foundingYear | 1707</striple>
          </sentence>
          <sentence ID="2">
            <striple>Heron_House_West | architecturalStyle | Baroque</striple>
            <striple>Heron_House_West | owner | Brightwater_Holdings</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron House West is located in Ulmsted, which was founded in 1707. It has the Baroque style and belongs to Brightwater Holdings.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id34" size="4">
      <modifiedtripleset>
        <mtriple>Heron_Tower | architecturalStyle | Gothic</mtriple>
        <mtriple>Heron_Tower | floorCount | 35</mtriple>
        <mtriple>Heron_Tower | owner | Brightwater_Holdings</mtriple>
        <mtriple>Heron_Tower | completionDate | 1988</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_Tower | architecturalStyle | Gothic</striple>
            <striple>Heron_Tower | completionDate | 1988</striple>
          </sentence>
          <sentence ID="2">
            <striple>Heron_Tower | floorCount | 35</striple>
            <striple>Heron_Tower | owner | Brightwater_Holdings</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron Tower has the Gothic style and was completed in 1988. It has 35 floors and belongs to Brightwater Holdings.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_Tower | architecturalStyle | Gothic</striple>
            <striple>Heron_Tower | completionDate | 1988</striple>
          </sentence>
          <sentence ID="2">
            <striple>Heron_Tower | floorCount | 35</striple>
            <striple>Heron_Tower | owner | Brightwater_Holdings</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron Tower has the Gothic style and was completed in 1988. It has 35 floors and is owned by Brightwater Holdings.</text>
      </lex>
    </entry>
    <entry category="University" eid="Id35" size="4">
      <modifiedtripleset>
        <mtriple>University_of_Vélora | country | Caldonia</mtriple>
        <mtriple>University_of_Vélora | foundingYear | 1872</mtriple>
        <mtriple>University_of_Vélora | numberOfStudents | 22248</mtriple>
        <mtriple>Caldonia | currency | Caldonian_pound</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Vélora | country | Caldonia</striple>
            <striple>Caldonia | currency | Caldonian_pound</striple>
          </sentence>
          <sentence ID="2">
            <striple>University_of_Vélora | foundingYear | 1872</striple>
            <striple>University_of_Vélora | numberOfStudents | 22248</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Vélora is in Caldonia, which uses the Caldonian pound as its currency. It was founded in 1872 and has 22248 students.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Vélora | country | Caldonia</striple>
            <striple>Caldonia | currency | Caldonian_pound</striple>
          </sentence>
          <sentence ID="2">
            <striple>University_of_Vélora | foundingYear | 1872</striple>
            <striple>University_of_Vélora | numberOfStudents | 22248</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Vélora is located in Caldonia, which uses the Caldonian pound as its currency. It was established in 1872 and has 22248 students.</text>
      </lex>
    </entry>
    <entry category="BodyOfWater" eid="Id36" size="4">
      <modifiedtripleset>
        <mtriple>Irsk_River | country | Tavria</mtriple>
        <mtriple>Irsk_River | length | 50</mtriple>
        <mtriple>Irsk_River | riverMouth | Lake_Ashlow</mtriple>
        <mtriple>Tavria | currency | Tavrian_dinar</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Irsk_River | country | Tavria</striple>
            <striple>Tavria | currency | Tavrian_dinar</striple>
          </sentence>
          <sentence ID="2">
            <striple>Irsk_River | length | 50</striple>
            <striple>Irsk_River | riverMouth | Lake_Ashlow</striple>
          </sentence>
        </sortedtripleset>
        <text>Irsk River is in Tavria, which uses the Tavrian dinar as its currency. It is 50 kilometres long and flows into Lake Ashlow.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Irsk_River | country | Tavria</striple>
            <striple>Tavria | currency | Tavrian_dinar</striple>
          </sentence>
          <sentence ID="2">
            <striple>Irsk_River | length | 50</striple>
            <striple>Irsk_River | riverMouth | Lake_Ashlow</striple>
          </sentence>
        </sortedtripleset>
        <text>Irsk River is in Tavria, which uses the Tavrian dinar as its currency. It is 50 kilometres long and ends in Lake Ashlow.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id37" size="4">
      <modifiedtripleset>
        <mtriple>East_Brindle_International_Airport | runwayLength | 2450</mtriple>
        <mtriple>East_Brindle_International_Airport | cityServed | East_Brindle</mtriple>
        <mtriple>East_Brindle_International_Airport | elevationAboveTheSeaLevel | 820</mtriple>
        <mtriple>East_Brindle | country | Caldonia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>East_Brindle_International_Airport | cityServed | East_Brindle</striple>
            <striple>East_Brindle | country | Caldonia</striple>
          </sentence>
          <sentence ID="2">
            <striple>East_Brindle_International_Airport | runwayLength | 2450</striple>
            <striple>East_Brindle_International_Airport | elevationAboveTheSeaLevel | 820</striple>
          </sentence>
        </sortedtripleset>
        <text>East Brindle International Airport serves the city of East Brindle, which is in Caldonia. It has a runway length of 2450 metres and lies 820 metres above sea level.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>East_Brindle_International_Airport | cityServed | East_Brindle</striple>
            <striple>East_Brindle | country | Caldonia</striple>
          </sentence>
          <sentence ID="2">
            <striple>East_Brindle_International_Airport | runwayLength | 2450</striple>
            <striple>East_Brindle_International_Airport | elevationAboveTheSeaLevel | 820</striple>
          </sentence>
        </sortedtripleset>
        <text>East Brindle International Airport serves the city of East Brindle, which is located in Caldonia. It has a runway that is 2450 metres long and is 820 metres above sea level.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id38" size="4">
      <modifiedtripleset>
        <mtriple>Amber_Hall_North | location | Nørhavn</mtriple>
        <mtriple>Amber_Hall_North | floorCount | 31</mtriple>
        <mtriple>Nørhavn | populationTotal | 295456</mtriple>
        <mtriple>Amber_Hall_North | completionDate | 1898</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Hall_North | location | Nørhavn</striple>
            <striple>Nørhavn | populationTotal | 295456</striple>
          </sentence>
          <sentence ID="2">
            <striple>Amber_Hall_North | completionDate | 1898</striple>
            <striple>Amber_Hall_North | floorCount | 31</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Hall North is in Nørhavn, which has a population of 295456. It was completed in 1898 and has 31 floors.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Hall_North | location | Nørhavn</striple>
            <striple>Nørhavn | populationTotal | 295456</striple>
          </sentence>
          <sentence ID="2">
            <striple>Amber_Hall_North | completionDate | 1898</striple>
            <striple>Amber_Hall_North | floorCount | 31</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Hall North is in Nørhavn, which has 295456 inhabitants. It was completed in 1898 and has 31 floors.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id39" size="4">
      <modifiedtripleset>
        <mtriple>Estmark | currency | Estmark_florin</mtriple>
        <mtriple>Ulmsted | populationTotal | 441411</mtriple>
        <mtriple>Ulmsted | foundingYear | 1707</mtriple>
        <mtriple>Ulmsted | country | Estmark</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ulmsted | country | Estmark</striple>
            <striple>Estmark | currency | Estmark_florin</striple>
          </sentence>
          <sentence ID="2">
            <striple>Ulmsted | foundingYear | 1707</striple>
            <striple>Ulmsted | populationTotal | 441411</striple>
          </sentence>
        </sortedtripleset>
        <text>Ulmsted is in Estmark, which uses the Estmark florin as its currency. It was founded in 1707 and has 441411 inhabitants.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id40" size="4">
      <modifiedtripleset>
        <mtriple>Jorvale_Airport | operatingOrganisation | Solène_Estates</mtriple>
        <mtriple>Jorvale_Airport | elevationAboveTheSeaLevel | 651</mtriple>
        <mtriple>Jorvale_Airport | cityServed | Jorvale</mtriple>
        <mtriple>Jorvale_Airport | runwayLength | 3790</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Jorvale_Airport | cityServed | Jorvale</striple>
            <striple>Jorvale_Airport | operatingOrganisation | Solène_Estates</striple>
          </sentence>
          <sentence ID="2">
            <striple>Jorvale_Airport | runwayLength | 3790</striple>
            <striple>Jorvale_Airport | elevationAboveTheSeaLevel | 651</striple>
          </sentence>
        </sortedtripleset>
        <text>Jorvale Airport serves the city of Jorvale and is run by Solène Estates. It has a runway that is 3790 metres long and lies 651 metres above sea level.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Jorvale_Airport | cityServed | Jorvale</striple>
            <striple>Jorvale_Airport | operatingOrganisation | Solène_Estates</striple>
          </sentence>
          <sentence ID="2">
            <striple>Jorvale_Airport | runwayLength | 3790</striple>
            <striple>Jorvale_Airport | elevationAboveTheSeaLevel | 651</striple>
          </sentence>
        </sortedtripleset>
        <text>Jorvale Airport serves the city of Jorvale and is run by Solène Estates. It has a runway length of 3790 metres and lies 651 metres above sea level.</text>
      </lex>
    </entry>
  </entries>
</benchmark>
