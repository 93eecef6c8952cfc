<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="SportsTeam" eid="Id1" size="2">
      <modifiedtripleset>
        <mtriple>Ulmsted_Athletic | numberOfMembers | 4988</mtriple>
        <mtriple>Ulmsted_Athletic | foundingYear | 1964</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ulmsted_Athletic | foundingYear | 1964</striple>
            <striple>Ulmsted_Athletic | numberOfMembers | 4988</striple>
          </sentence>
        </sortedtripleset>
        <text>Ulmsted Athletic was established in 1964 and has 4988 members.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id2" size="2">
      <modifiedtripleset>
        <mtriple>Amber_Theatre | completionDate | 2005</mtriple>
        <mtriple>Amber_Theatre | floorCount | 15</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Theatre | completionDate | 2005</striple>
            <striple>Amber_Theatre | floorCount | 15</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Theatre was finished in 2005 and has 15 floors.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Theatre | completionDate | 2005</striple>
            <striple>Amber_Theatre | floorCount | 15</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Theatre was completed in 2005 and has 15 floors.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id3" size="2">
      <modifiedtripleset>
        <mtriple>Lantern_Hall_West | completionDate | 1986</mtriple>
        <mtriple>Lantern_Hall_West | floorCount | 9</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Hall_West | completionDate | 1986</striple>
            <striple>Lantern_Hall_West | floorCount | 9</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Hall West was finished in 1986 and has 9 floors.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Hall_West | completionDate | 1986</striple>
            <striple>Lantern_Hall_West | floorCount | 9</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Hall West was completed in 1986 and has 9 floors.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id4" size="2">
      <modifiedtripleset>
        <mtriple>Galdrin | populationTotal | 265506</mtriple>
        <mtriple>Galdrin | foundingYear | 1690</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Galdrin | foundingYear | 1690</striple>
            <striple>Galdrin | populationTotal | 265506</striple>
          </sentence>
        </sortedtripleset>
        <text>Galdrin was established in 1690 and has a population of 265506.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Galdrin | foundingYear | 1690</striple>
            <striple>Galdrin | populationTotal | 265506</striple>
          </sentence>
        </sortedtripleset>
        <text>Galdrin was founded in 1690 and has a population of 265506.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id5" size="2">
      <modifiedtripleset>
        <mtriple>Veldoria | capital | Alderwick</mtriple>
        <mtriple>Selvik | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Selvik | country | Veldoria</striple>
            <striple>Veldoria | capital | Alderwick</striple>
          </sentence>
        </sortedtripleset>
        <text>Selvik is located in Veldoria, which has Alderwick as its capital.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Selvik | country | Veldoria</striple>
            <striple>Veldoria | capital | Alderwick</striple>
          </sentence>
        </sortedtripleset>
        <text>Selvik is in Veldoria, which has Alderwick as its capital.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id6" size="2">
      <modifiedtripleset>
        <mtriple>Zürrel | origin | Orsénia</mtriple>
        <mtriple>Zürrel | ingredient | Rice</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Zürrel | origin | Orsénia</striple>
            <striple>Zürrel | ingredient | Rice</striple>
          </sentence>
        </sortedtripleset>
        <text>Zürrel is a dish from Orsénia and includes rice.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Zürrel | origin | Orsénia</striple>
            <striple>Zürrel | ingredient | Rice</striple>
          </sentence>
        </sortedtripleset>
        <text>Zürrel is a dish from Orsénia and contains rice.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id7" size="2">
      <modifiedtripleset>
        <mtriple>Sorrel_pottage | origin | Veldoria</mtriple>
        <mtriple>Sorrel_pottage | ingredient | Almond</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Sorrel_pottage | origin | Veldoria</striple>
            <striple>Sorrel_pottage | ingredient | Almond</striple>
          </sentence>
        </sortedtripleset>
        <text>Sorrel pottage comes from Veldoria and includes almond.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Sorrel_pottage | origin | Veldoria</striple>
            <striple>Sorrel_pottage | ingredient | Almond</striple>
          </sentence>
        </sortedtripleset>
        <text>Sorrel pottage comes from Veldoria and contains almond.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id8" size="2">
      <modifiedtripleset>
        <mtriple>Crème_velour | origin | Norrland_Isles</mtriple>
        <mtriple>Norrland_Isles | currency | Isles_mark</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Crème_velour | origin | Norrland_Isles</striple>
            <striple>Norrland_Isles | currency | Isles_mark</striple>
          </sentence>
        </sortedtripleset>
        <text>Crème velour is a dish from Norrland Isles, which uses the Isles mark as its currency.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id9" size="2">
      <modifiedtripleset>
        <mtriple>Kirrel_cake | course | Dessert</mtriple>
        <mtriple>Kirrel_cake | mainIngredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kirrel_cake | course | Dessert</striple>
            <striple>Kirrel_cake | mainIngredient | Honey</striple>
          </sentence>
        </sortedtripleset>
        <text>Kirrel cake is served as a dessert and has honey as its main ingredient.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kirrel_cake | course | Dessert</striple>
            <striple>Kirrel_cake | mainIngredient | Honey</striple>
          </sentence>
        </sortedtripleset>
        <text>Kirrel cake is served as a dessert and is made mainly of honey.</text>
      </lex>
    </entry>
    <entry category="University" eid="Id10" size="2">
      <modifiedtripleset>
        <mtriple>University_of_Öskeby | country | Caldonia</mtriple>
        <mtriple>University_of_Öskeby | foundingYear | 1953</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Öskeby | country | Caldonia</striple>
            <striple>University_of_Öskeby | foundingYear | 1953</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Öskeby is located in Caldonia and was established in 1953.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id11" size="2">
      <modifiedtripleset>
        <mtriple>Quillby_Athletic | foundingYear | 1892</mtriple>
        <mtriple>Quillby_Athletic | league | Coastal_League</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Quillby_Athletic | foundingYear | 1892</striple>
            <striple>Quillby_Athletic | league | Coastal_League</striple>
          </sentence>
        </sortedtripleset>
        <text>Quillby Athletic was established in 1892 and competes in the Coastal League.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Quillby_Athletic | foundingYear | 1892</striple>
            <striple>Quillby_Athletic | league | Coastal_League</striple>
          </sentence>
        </sortedtripleset>
        <text>Quillby Athletic was established in 1892 and plays in the Coastal League.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id12" size="2">
      <modifiedtripleset>
        <mtriple>Jorvale_Airport | cityServed | Jorvale</mtriple>
        <mtriple>Jorvale | populationTotal | 123506</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Jorvale_Airport | cityServed | Jorvale</striple>
            <striple>Jorvale | populationTotal | 123506</striple>
          </sentence>
        </sortedtripleset>
        <text>Jorvale Airport serves the city of Jorvale, which has 123506 inhabitants.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Jorvale_Airport | cityServed | Jorvale</striple>
            <striple>Jorvale | populationTotal | 123506</striple>
          </sentence>
        </sortedtripleset>
        <text>Jorvale Airport serves the city of Jorvale, which has a population of 123506.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id13" size="2">
      <modifiedtripleset>
        <mtriple>Cañavel_Airport | runwayLength | 2680</mtriple>
        <mtriple>Cañavel_Airport | cityServed | Cañavel</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Cañavel_Airport | cityServed | Cañavel</striple>
            <striple>Cañavel_Airport | runwayLength | 2680</striple>
          </sentence>
        </sortedtripleset>
        <text>Cañavel Airport serves Cañavel and has a runway that is 2680 metres long.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Cañavel_Airport | cityServed | Cañavel</striple>
            <striple>Cañavel_Airport | runwayLength | 2680</striple>
          </sentence>
        </sortedtripleset>
        <text>Cañavel Airport serves the city of Cañavel and has a runway that is 2680 metres long.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id14" size="2">
      <modifiedtripleset>
        <mtriple>Kestrelby | populationTotal | 272087</mtriple>
        <mtriple>Kestrelby | country | Orsénia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby | country | Orsénia</striple>
            <striple>Kestrelby | populationTotal | 272087</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby is located in Orsénia and has 272087 inhabitants.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Kestrelby | country | Orsénia</striple>
            <striple>Kestrelby | populationTotal | 272087</striple>
          </sentence>
        </sortedtripleset>
        <text>Kestrelby is in Orsénia and has 272087 inhabitants.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id15" size="2">
      <modifiedtripleset>
        <mtriple>Port_Averly | populationTotal | 366269</mtriple>
        <mtriple>Heron_Hall_South | location | Port_Averly</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_Hall_South | location | Port_Averly</striple>
            <striple>Port_Averly | populationTotal | 366269</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron Hall South is located in Port Averly, which has 366269 inhabitants.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_Hall_South | location | Port_Averly</striple>
            <striple>Port_Averly | populationTotal | 366269</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron Hall South is in Port Averly, which has a population of 366269.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id16" size="2">
      <modifiedtripleset>
        <mtriple>Norrland_Isles | currency | Isles_mark</mtriple>
        <mtriple>Harrowmere | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Harrowmere | country | Norrland_Isles</striple>
            <striple>Norrland_Isles | currency | Isles_mark</striple>
          </sentence>
        </sortedtripleset>
        <text>Harrowmere is in Norrland Isles, which uses the Isles mark as its currency.</text>
      </lex>
    </entry>
    <entry category="University" eid="Id17" size="2">
      <modifiedtripleset>
        <mtriple>University_of_Vélora | country | Caldonia</mtriple>
        <mtriple>University_of_Vélora | foundingYear | 1872</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Vélora | country | Caldonia</striple>
            <striple>University_of_Vélora | foundingYear | 1872</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Vélora is located in Caldonia and was established in 1872.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Vélora | country | Caldonia</striple>
            <striple>University_of_Vélora | foundingYear | 1872</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Vélora is located in Caldonia and was founded in 1872.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id18" size="2">
      <modifiedtripleset>
        <mtriple>Alderwick | populationTotal | 453977</mtriple>
        <mtriple>Heron_Tower | location | Alderwick</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_Tower | location | Alderwick</striple>
            <striple>Alderwick | populationTotal | 453977</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron Tower is located in Alderwick, which has a population of 453977.</text>
      </lex>
    </entry>
    <entry category="BodyOfWater" eid="Id19" size="2">
      <modifiedtripleset>
        <mtriple>Lorne_River | length | 691</mtriple>
        <mtriple>Lorne_River | riverMouth | Lake_Ashlow</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lorne_River | length | 691</striple>
            <striple>Lorne_River | riverMouth | Lake_Ashlow</striple>
          </sentence>
        </sortedtripleset>
        <text>Lorne River is 691 kilometres long and ends in Lake Ashlow.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id20" size="2">
      <modifiedtripleset>
        <mtriple>Brannock_pie | origin | Norrland_Isles</mtriple>
        <mtriple>Brannock_pie | ingredient | Barley</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Brannock_pie | origin | Norrland_Isles</striple>
            <striple>Brannock_pie | ingredient | Barley</striple>
          </sentence>
        </sortedtripleset>
        <text>Brannock pie comes from Norrland Isles and contains barley.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Brannock_pie | origin | Norrland_Isles</striple>
            <striple>Brannock_pie | ingredient | Barley</striple>
          </sentence>
        </sortedtripleset>
        <text>Brannock pie comes from Norrland Isles and includes barley.</text>
      </lex>
    </entry>
    <entry category="BodyOfWater" eid="Id21" size="2">
      <modifiedtripleset>
        <mtriple>Norrland_Isles | capital | Brévanne</mtriple>
        <mtriple>Ostra_River | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ostra_River | country | Norrland_Isles</striple>
            <striple>Norrland_Isles | capital | Brévanne</striple>
          </sentence>
        </sortedtripleset>
        <text>Ostra River is located in Norrland Isles, which has Brévanne as its capital.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ostra_River | country | Norrland_Isles</striple>
            <striple>Norrland_Isles | capital | Brévanne</striple>
          </sentence>
        </sortedtripleset>
        <text>Ostra River is in Norrland Isles, which has Brévanne as its capital.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id22" size="2">
      <modifiedtripleset>
        <mtriple>Harlow_broth | origin | Tavria</mtriple>
        <mtriple>Harlow_broth | mainIngredient | Cheese</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Harlow_broth | origin | Tavria</striple>
            <striple>Harlow_broth | mainIngredient | Cheese</striple>
          </sentence>
        </sortedtripleset>
        <text>Harlow broth comes from Tavria and is made mainly of cheese.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Harlow_broth | origin | Tavria</striple>
            <striple>Harlow_broth | mainIngredient | Cheese</striple>
          </sentence>
        </sortedtripleset>
        <text>Harlow broth is a dish from Tavria and has cheese as its main ingredient.</text>
      </lex>
    </entry>
    <entry category="BodyOfWater" eid="Id23" size="2">
      <modifiedtripleset>
        <mtriple>Avel_River | riverMouth | Lake_Solmé</mtriple>
        <mtriple>Avel_River | length | 251</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Avel_River | length | 251</striple>
            <striple>Avel_River | riverMouth | Lake_Solmé</striple>
          </sentence>
        </sortedtripleset>
        <text>Avel River is 251 kilometres long and ends in Lake Solmé.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Avel_River | length | 251</striple>
            <striple>Avel_River | riverMouth | Lake_Solmé</striple>
          </sentence>
        </sortedtripleset>
        <text>Avel River is 251 kilometres long and flows into Lake Solmé.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id24" size="2">
      <modifiedtripleset>
        <mtriple>Rosmaré | foundingYear | 1532</mtriple>
        <mtriple>Lantern_Theatre_North | location | Rosmaré</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Theatre_North | location | Rosmaré</striple>
            <striple>Rosmaré | foundingYear | 1532</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Theatre North is located in Rosmaré, which was established in 1532.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Theatre_North | location | Rosmaré</striple>
            <striple>Rosmaré | foundingYear | 1532</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Theatre North is located in Rosmaré, which was founded in 1532.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id25" size="2">
      <modifiedtripleset>
        <mtriple>Marble_House | architecturalStyle | Gothic</mtriple>
        <mtriple>Marble_House | location | Corvessa</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Marble_House | location | Corvessa</striple>
            <striple>Marble_House | architecturalStyle | Gothic</striple>
          </sentence>
        </sortedtripleset>
        <text>Marble House is located in Corvessa and has the Gothic style.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Marble_House | location | Corvessa</striple>
            <striple>Marble_House | architecturalStyle | Gothic</striple>
          </sentence>
        </sortedtripleset>
        <text>Marble House is located in Corvessa and is built in the Gothic style.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id26" size="2">
      <modifiedtripleset>
        <mtriple>Dunmarrow | country | Caldonia</mtriple>
        <mtriple>Dunmarrow | populationTotal | 110934</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Dunmarrow | country | Caldonia</striple>
            <striple>Dunmarrow | populationTotal | 110934</striple>
          </sentence>
        </sortedtripleset>
        <text>Dunmarrow is in Caldonia and has a population of 110934.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Dunmarrow | country | Caldonia</striple>
            <striple>Dunmarrow | populationTotal | 110934</striple>
          </sentence>
        </sortedtripleset>
        <text>Dunmarrow is located in Caldonia and has a population of 110934.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id27" size="2">
      <modifiedtripleset>
        <mtriple>Tarnów_Vale | country | Norrland_Isles</mtriple>
        <mtriple>Lantern_Hall_West | location | Tarnów_Vale</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Hall_West | location | Tarnów_Vale</striple>
            <striple>Tarnów_Vale | country | Norrland_Isles</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Hall West is located in Tarnów Vale, which is located in Norrland Isles.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Hall_West | location | Tarnów_Vale</striple>
            <striple>Tarnów_Vale | country | Norrland_Isles</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Hall West is in Tarnów Vale, which is located in Norrland Isles.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id28" size="2">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | floorCount | 10</mtriple>
        <mtriple>Juniper_Theatre_Annex | location | Lúmara</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_Annex | location | Lúmara</striple>
            <striple>Juniper_Theatre_Annex | floorCount | 10</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre Annex is located in Lúmara and has 10 floors.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Theatre_Annex | location | Lúmara</striple>
            <striple>Juniper_Theatre_Annex | floorCount | 10</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Theatre Annex is in Lúmara and has 10 floors.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id29" size="2">
      <modifiedtripleset>
        <mtriple>Cañavel | foundingYear | 1307</mtriple>
        <mtriple>Cañavel | country | Tavria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Cañavel | country | Tavria</striple>
            <striple>Cañavel | foundingYear | 1307</striple>
          </sentence>
        </sortedtripleset>
        <text>Cañavel is located in Tavria and was founded in 1307.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Cañavel | country | Tavria</striple>
            <striple>Cañavel | foundingYear | 1307</striple>
          </sentence>
        </sortedtripleset>
        <text>Cañavel is in Tavria and was established in 1307.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id30" size="2">
      <modifiedtripleset>
        <mtriple>Tarnów_Vale_International_Airport | cityServed | Tarnów_Vale</mtriple>
        <mtriple>Tarnów_Vale | foundingYear | 1149</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Tarnów_Vale_International_Airport | cityServed | Tarnów_Vale</striple>
            <striple>Tarnów_Vale | foundingYear | 1149</striple>
          </sentence>
        </sortedtripleset>
        <text>Tarnów Vale International Airport serves the city of Tarnów Vale, which was established in 1149.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Tarnów_Vale_International_Airport | cityServed | Tarnów_Vale</striple>
            <striple>Tarnów_Vale | foundingYear | 1149</striple>
          </sentence>
        </sortedtripleset>
        <text>Tarnów Vale International Airport serves the city of Tarnów Vale, which was founded in 1149.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id31" size="2">
      <modifiedtripleset>
        <mtriple>Copper_Hall_Annex | location | Harrowmere</mtriple>
        <mtriple>Harrowmere | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Copper_Hall_Annex | location | Harrowmere</striple>
            <striple>Harrowmere | country | Norrland_Isles</striple>
          </sentence>
        </sortedtripleset>
        <text>Copper Hall Annex is located in Harrowmere, which is located in Norrland Isles.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Copper_Hall_Annex | location | Harrowmere</striple>
            <striple>Harrowmere | country | Norrland_Isles</striple>
          </sentence>
        </sortedtripleset>
        <text>Copper Hall Annex is in Harrowmere, which is in Norrland Isles.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id32" size="2">
      <modifiedtripleset>
        <mtriple>Norrland_Isles | capital | Brévanne</mtriple>
        <mtriple>Harrowmere | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Harrowmere | country | Norrland_Isles</striple>
            <striple>Norrland_Isles | capital | Brévanne</striple>
          </sentence>
        </sortedtripleset>
        <text>Harrowmere is in Norrland Isles, which has Brévanne as its capital.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id33" size="2">
      <modifiedtripleset>
        <mtriple>Jorvale | populationTotal | 123506</mtriple>
        <mtriple>Jorvale | foundingYear | 1793</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Jorvale | foundingYear | 1793</striple>
            <striple>Jorvale | populationTotal | 123506</striple>
          </sentence>
        </sortedtripleset>
        <text>Jorvale was founded in 1793 and has 123506 inhabitants.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id34" size="2">
      <modifiedtripleset>
        <mtriple>Pastel_de_orín | origin | Orsénia</mtriple>
        <mtriple>Pastel_de_orín | ingredient | Barley</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Pastel_de_orín | origin | Orsénia</striple>
            <striple>Pastel_de_orín | ingredient | Barley</striple>
          </sentence>
        </sortedtripleset>
        <text>Pastel de orín comes from Orsénia and includes barley.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Pastel_de_orín | origin | Orsénia</striple>
            <striple>Pastel_de_orín | ingredient | Barley</striple>
          </sentence>
        </sortedtripleset>
        <text>Pastel de orín is a dish from Orsénia and includes barley.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id35" size="2">
      <modifiedtripleset>
        <mtriple>Quillby_Athletic | league | Coastal_League</mtriple>
        <mtriple>Quillby_Athletic | ground | Foundry_Stadium</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Quillby_Athletic | ground | Foundry_Stadium</striple>
            <striple>Quillby_Athletic | league | Coastal_League</striple>
          </sentence>
        </sortedtripleset>
        <text>Quillby Athletic plays at Foundry Stadium and competes in the Coastal League.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Quillby_Athletic | ground | Foundry_Stadium</striple>
            <striple>Quillby_Athletic | league | Coastal_League</striple>
          </sentence>
        </sortedtripleset>
        <text>Quillby Athletic has its ground at Foundry Stadium and plays in the Coastal League.</text>
      </lex>
    </entry>
    <entry category="University" eid="Id36" size="2">
      <modifiedtripleset>
        <mtriple>University_of_Ulmsted | foundingYear | 1989</mtriple>
        <mtriple>University_of_Ulmsted | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Ulmsted | country | Veldoria</striple>
            <striple>University_of_Ulmsted | foundingYear | 1989</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Ulmsted is located in Veldoria and was established in 1989.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id37" size="2">
      <modifiedtripleset>
        <mtriple>Willow_House_Annex | floorCount | 46</mtriple>
        <mtriple>Willow_House_Annex | architecturalStyle | Modernist</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Willow_House_Annex | architecturalStyle | Modernist</striple>
            <striple>Willow_House_Annex | floorCount | 46</striple>
          </sentence>
        </sortedtripleset>
        <text>Willow House Annex has the Modernist style and has 46 floors.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id38" size="2">
      <modifiedtripleset>
        <mtriple>Istrava | country | Estmark</mtriple>
        <mtriple>Estmark | currency | Estmark_florin</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Istrava | country | Estmark</striple>
            <striple>Estmark | currency | Estmark_florin</striple>
          </sentence>
        </sortedtripleset>
        <text>Istrava is located in Estmark, which uses the Estmark florin as its currency.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Istrava | country | Estmark</striple>
            <striple>Estmark | currency | Estmark_florin</striple>
          </sentence>
        </sortedtripleset>
        <text>Istrava is in Estmark, which uses the Estmark florin as its currency.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id39" size="2">
      <modifiedtripleset>
        <mtriple>Willow_Court | location | Dunmarrow</mtriple>
        <mtriple>Dunmarrow | country | Caldonia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Willow_Court | location | Dunmarrow</striple>
            <striple>Dunmarrow | country | Caldonia</striple>
          </sentence>
        </sortedtripleset>
        <text>Willow Court is located in Dunmarrow, which is in Caldonia.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id40" size="2">
      <modifiedtripleset>
        <mtriple>East_Brindle | country | Caldonia</mtriple>
        <mtriple>Caldonia | currency | Caldonian_pound</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>East_Brindle | country | Caldonia</striple>
            <striple>Caldonia | currency | Caldonian_pound</striple>
          </sentence>
        </sortedtripleset>
        <text>East Brindle is located in Caldonia, which uses the Caldonian pound as its currency.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>East_Brindle | country | Caldonia</striple>
            <striple>Caldonia | currency | Caldonian_pound</striple>
          </sentence>
        </sortedtripleset>
        <text>East Brindle is in Caldonia, which uses the Caldonian pound as its currency.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id41" size="2">
      <modifiedtripleset>
        <mtriple>Öskeby_Athletic | numberOfMembers | 8830</mtriple>
        <mtriple>Öskeby_Athletic | league | Northern_Division</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Öskeby_Athletic | league | Northern_Division</striple>
            <striple>Öskeby_Athletic | numberOfMembers | 8830</striple>
          </sentence>
        </sortedtripleset>
        <text>Öskeby Athletic competes in the Northern Division and has 8830 members.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Öskeby_Athletic | league | Northern_Division</striple>
            <striple>Öskeby_Athletic | numberOfMembers | 8830</striple>
          </sentence>
        </sortedtripleset>
        <text>Öskeby Athletic plays in the Northern Division and has 8830 members.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id42" size="2">
      <modifiedtripleset>
        <mtriple>Brévanne | country | Norrland_Isles</mtriple>
        <mtriple>Brévanne_International_Airport | cityServed | Brévanne</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Brévanne_International_Airport | cityServed | Brévanne</striple>
            <striple>Brévanne | country | Norrland_Isles</striple>
          </sentence>
        </sortedtripleset>
        <text>Brévanne International Airport serves the city of Brévanne, which is in Norrland Isles.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Brévanne_International_Airport | cityServed | Brévanne</striple>
            <striple>Brévanne | country | Norrland_Isles</striple>
          </sentence>
        </sortedtripleset>
        <text>Brévanne International Airport serves Brévanne, which is located in Norrland Isles.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id43" size="2">
      <modifiedtripleset>
        <mtriple>Zürrel | ingredient | Rice</mtriple>
        <mtriple>Zürrel | mainIngredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Zürrel | mainIngredient | Honey</striple>
            <striple>Zürrel | ingredient | Rice</striple>
          </sentence>
        </sortedtripleset>
        <text>Zürrel is made mainly of honey and includes rice.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Zürrel | mainIngredient | Honey</striple>
            <striple>Zürrel | ingredient | Rice</striple>
          </sentence>
        </sortedtripleset>
        <text>Zürrel has honey as its main ingredient and contains rice.</text>
      </lex>
    </entry>
    <entry category="University" eid="Id44" size="2">
      <modifiedtripleset>
        <mtriple>University_of_Vélora | foundingYear | 1872</mtriple>
        <mtriple>University_of_Vélora | numberOfStudents | 22248</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Vélora | foundingYear | 1872</striple>
            <striple>University_of_Vélora | numberOfStudents | 22248</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Vélora was founded in 1872 and has 22248 students.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id45" size="2">
      <modifiedtripleset>
        <mtriple>Nettlecrust | ingredient | Potato</mtriple>
        <mtriple>Nettlecrust | course | Dessert</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Nettlecrust | course | Dessert</striple>
            <striple>Nettlecrust | ingredient | Potato</striple>
          </sentence>
        </sortedtripleset>
        <text>Nettlecrust is served as a dessert and contains potato.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Nettlecrust | course | Dessert</striple>
            <striple>Nettlecrust | ingredient | Potato</striple>
          </sentence>
        </sortedtripleset>
        <text>Nettlecrust is served as a dessert and includes potato.</text>
      </lex>
    </entry>
    <entry category="Food" eid="Id46" size="2">
      <modifiedtripleset>
        <mtriple>Crème_velour | mainIngredient | Barley</mtriple>
        <mtriple>Crème_velour | ingredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Crème_velour | mainIngredient | Barley</striple>
            <striple>Crème_velour | ingredient | Honey</striple>
          </sentence>
        </sortedtripleset>
        <text>Crème velour is made mainly of barley and contains honey.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Crème_velour | mainIngredient | Barley</striple>
            <striple>Crème_velour | ingredient | Honey</striple>
          </sentence>
        </sortedtripleset>
        <text>Crème velour is made mainly of barley and includes honey.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id47" size="2">
      <modifiedtripleset>
        <mtriple>Juniper_Court_Annex | completionDate | 1961</mtriple>
        <mtriple>Juniper_Court_Annex | location | Jorvale</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Court_Annex | location | Jorvale</striple>
            <striple>Juniper_Court_Annex | completionDate | 1961</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Court Annex is in Jorvale and was finished in 1961.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Juniper_Court_Annex | location | Jorvale</striple>
            <striple>Juniper_Court_Annex | completionDate | 1961</striple>
          </sentence>
        </sortedtripleset>
        <text>Juniper Court Annex is located in Jorvale and was completed in 1961.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id48" size="2">
      <modifiedtripleset>
        <mtriple>Quillby | country | Orsénia</mtriple>
        <mtriple>Quillby | foundingYear | 1473</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Quillby | country | Orsénia</striple>
            <striple>Quillby | foundingYear | 1473</striple>
          </sentence>
        </sortedtripleset>
        <text>Quillby is located in Orsénia and was established in 1473.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Quillby | country | Orsénia</striple>
            <striple>Quillby | foundingYear | 1473</striple>
          </sentence>
        </sortedtripleset>
        <text>Quillby is in Orsénia and was established in 1473.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id49" size="2">
      <modifiedtripleset>
        <mtriple>Amber_Court_North | location | Pellinor</mtriple>
        <mtriple>Pellinor | country | Caldonia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Court_North | location | Pellinor</striple>
            <striple>Pellinor | country | Caldonia</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Court North is located in Pellinor, which is in Caldonia.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Amber_Court_North | location | Pellinor</striple>
            <striple>Pellinor | country | Caldonia</striple>
          </sentence>
        </sortedtripleset>
        <text>Amber Court North is located in Pellinor, which is located in Caldonia.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id50" size="2">
      <modifiedtripleset>
        <mtriple>Cañavel | country | Tavria</mtriple>
        <mtriple>Tavria | capital | Fjørvik</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Cañavel | country | Tavria</striple>
            <striple>Tavria | capital | Fjørvik</striple>
          </sentence>
        </sortedtripleset>
        <text>Cañavel is in Tavria, which has Fjørvik as its capital.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Cañavel | country | Tavria</striple>
            <striple>Tavria | capital | Fjørvik</striple>
          </sentence>
        </sortedtripleset>
        <text>Cañavel is located in Tavria, which has Fjørvik as its capital.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id51" size="2">
      <modifiedtripleset>
        <mtriple>Eskelund_Athletic | numberOfMembers | 3834</mtriple>
        <mtriple>Eskelund_Athletic | league | Coastal_League</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Eskelund_Athletic | league | Coastal_League</striple>
            <striple>Eskelund_Athletic | numberOfMembers | 3834</striple>
          </sentence>
        </sortedtripleset>
        <text>Eskelund Athletic plays in the Coastal League and has 3834 members.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id52" size="2">
      <modifiedtripleset>
        <mtriple>Heron_Hall_South | floorCount | 36</mtriple>
        <mtriple>Heron_Hall_South | architecturalStyle | Art_Deco</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_Hall_South | architecturalStyle | Art_Deco</striple>
            <striple>Heron_Hall_South | floorCount | 36</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron Hall South is built in the Art Deco style and has 36 floors.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Heron_Hall_South | architecturalStyle | Art_Deco</striple>
            <striple>Heron_Hall_South | floorCount | 36</striple>
          </sentence>
        </sortedtripleset>
        <text>Heron Hall South has the Art Deco style and has 36 floors.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id53" size="2">
      <modifiedtripleset>
        <mtriple>Lantern_Theatre_North | floorCount | 13</mtriple>
        <mtriple>Lantern_Theatre_North | owner | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Theatre_North | floorCount | 13</striple>
            <striple>Lantern_Theatre_North | owner | Northgate_Group</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Theatre North has 13 floors and is owned by Northgate Group.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id54" size="2">
      <modifiedtripleset>
        <mtriple>Marnholt_Athletic | numberOfMembers | 3941</mtriple>
        <mtriple>Marnholt_Athletic | foundingYear | 1885</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Marnholt_Athletic | foundingYear | 1885</striple>
            <striple>Marnholt_Athletic | numberOfMembers | 3941</striple>
          </sentence>
        </sortedtripleset>
        <text>Marnholt Athletic was established in 1885 and has 3941 members.</text>
      </lex>
    </entry>
    <entry category="Building" eid="Id55" size="2">
      <modifiedtripleset>
        <mtriple>Lantern_Theatre_North | completionDate | 2000</mtriple>
        <mtriple>Lantern_Theatre_North | architecturalStyle | Art_Deco</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Theatre_North | architecturalStyle | Art_Deco</striple>
            <striple>Lantern_Theatre_North | completionDate | 2000</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Theatre North is built in the Art Deco style and was completed in 2000.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Lantern_Theatre_North | architecturalStyle | Art_Deco</striple>
            <striple>Lantern_Theatre_North | completionDate | 2000</striple>
          </sentence>
        </sortedtripleset>
        <text>Lantern Theatre North has the Art Deco style and was finished in 2000.</text>
      </lex>
    </entry>
    <entry category="Airport" eid="Id56" size="2">
      <modifiedtripleset>
        <mtriple>Fjørvik_Airport | elevationAboveTheSeaLevel | 497</mtriple>
        <mtriple>Fjørvik_Airport | operatingOrganisation | Ironleaf_Trust</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Fjørvik_Airport | operatingOrganisation | Ironleaf_Trust</striple>
            <striple>Fjørvik_Airport | elevationAboveTheSeaLevel | 497</striple>
          </sentence>
        </sortedtripleset>
        <text>Fjørvik Airport is run by Ironleaf Trust and is 497 metres above sea level.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Fjørvik_Airport | operatingOrganisation | Ironleaf_Trust</striple>
            <striple>Fjørvik_Airport | elevationAboveTheSeaLevel | 497</striple>
          </sentence>
        </sortedtripleset>
        <text>Fjørvik Airport is operated by Ironleaf Trust and lies 497 metres above sea level.</text>
      </lex>
    </entry>
    <entry category="SportsTeam" eid="Id57" size="2">
      <modifiedtripleset>
        <mtriple>Ulmsted_Athletic | league | Première_Ligue</mtriple>
        <mtriple>Ulmsted_Athletic | ground | Millpond_Stadium</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ulmsted_Athletic | ground | Millpond_Stadium</striple>
            <striple>Ulmsted_Athletic | league | Première_Ligue</striple>
          </sentence>
        </sortedtripleset>
        <text>Ulmsted Athletic has its ground at Millpond Stadium and competes in the Première Ligue.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ulmsted_Athletic | ground | Millpond_Stadium</striple>
            <striple>Ulmsted_Athletic | league | Première_Ligue</striple>
          </sentence>
        </sortedtripleset>
        <text>Ulmsted Athletic plays at Millpond Stadium and plays in the Première Ligue.</text>
      </lex>
    </entry>
    <entry category="BodyOfWater" eid="Id58" size="2">
      <modifiedtripleset>
        <mtriple>Dunnow_River | country | Norrland_Isles</mtriple>
        <mtriple>Norrland_Isles | currency | Isles_mark</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Dunnow_River | country | Norrland_Isles</striple>
            <striple>Norrland_Isles | currency | Isles_mark</striple>
          </sentence>
        </sortedtripleset>
        <text>Dunnow River is in Norrland Isles, which uses the Isles mark as its currency.</text>
      </lex>
    </entry>
    <entry category="University" eid="Id59" size="2">
      <modifiedtripleset>
        <mtriple>University_of_Vélora | country | Caldonia</mtriple>
        <mtriple>University_of_Vélora | numberOfStudents | 22248</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Vélora | country | Caldonia</striple>
            <striple>University_of_Vélora | numberOfStudents | 22248</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Vélora is in Caldonia and has 22248 students.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>University_of_Vélora | country | Caldonia</striple>
            <striple>University_of_Vélora | numberOfStudents | 22248</striple>
          </sentence>
        </sortedtripleset>
        <text>University of Vélora is located in Caldonia and has 22248 students.</text>
      </lex>
    </entry>
    <entry category="City" eid="Id60" size="2">
      <modifiedtripleset>
        <mtriple>Ulmsted | country | Estmark</mtriple>
        <mtriple>Estmark | currency | Estmark_florin</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ulmsted | country | Estmark</striple>
            <striple>Estmark | currency | Estmark_florin</striple>
          </sentence>
        </sortedtripleset>
        <text>Ulmsted is located in Estmark, which uses the Estmark florin as its currency.</text>
      </lex>
      <lex comment="good" lid="Id2">
        <sortedtripleset>
          <sentence ID="1">
            <striple>Ulmsted | country | Estmark</striple>
            <striple>Estmark | currency | Estmark_florin</striple>
          </sentence>
        </sortedtripleset>
        <text>Ulmsted is in Estmark, which uses the Estmark florin as its currency.</text>
      </lex>
    </entry>
  </entries>
</benchmark>
