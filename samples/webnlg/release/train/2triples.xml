<?xml version="1.0" encoding="utf-8"?>
<benchmark>
  <entries>
    <entry category="SportsTeam" eid="Id1" size="2">
      <modifiedtripleset>
        <mtriple>Ulmsted_Athletic | numberOfMembers | 4988</mtriple>
        <mtriple>Ulmsted_Athletic | foundingYear | 1964</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Ulmsted Athletic was established in 1964 and has 4988 members.</lex>
    </entry>
    <entry category="Building" eid="Id2" size="2">
      <modifiedtripleset>
        <mtriple>Amber_Theatre | completionDate | 2005</mtriple>
        <mtriple>Amber_Theatre | floorCount | 15</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Amber Theatre was finished in 2005 and has 15 floors.</lex>
      <lex comment="good" lid="Id2">Amber Theatre was completed in 2005 and has 15 floors.</lex>
    </entry>
    <entry category="Building" eid="Id3" size="2">
      <modifiedtripleset>
        <mtriple>Lantern_Hall_West | completionDate | 1986</mtriple>
        <mtriple>Lantern_Hall_West | floorCount | 9</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lantern Hall West was finished in 1986 and has 9 floors.</lex>
      <lex comment="good" lid="Id2">Lantern Hall West was completed in 1986 and has 9 floors.</lex>
    </entry>
    <entry category="City" eid="Id4" size="2">
      <modifiedtripleset>
        <mtriple>Galdrin | populationTotal | 265506</mtriple>
        <mtriple>Galdrin | foundingYear | 1690</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Galdrin was established in 1690 and has a population of 265506.</lex>
      <lex comment="good" lid="Id2">Galdrin was founded in 1690 and has a population of 265506.</lex>
    </entry>
    <entry category="City" eid="Id5" size="2">
      <modifiedtripleset>
        <mtriple>Veldoria | capital | Alderwick</mtriple>
        <mtriple>Selvik | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Selvik is located in Veldoria, which has Alderwick as its capital.</lex>
      <lex comment="good" lid="Id2">Selvik is in Veldoria, which has Alderwick as its capital.</lex>
    </entry>
    <entry category="Food" eid="Id6" size="2">
      <modifiedtripleset>
        <mtriple>Zürrel | origin | Orsénia</mtriple>
        <mtriple>Zürrel | ingredient | Rice</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Zürrel is a dish from Orsénia and includes rice.</lex>
      <lex comment="good" lid="Id2">Zürrel is a dish from Orsénia and contains rice.</lex>
    </entry>
    <entry category="Food" eid="Id7" size="2">
      <modifiedtripleset>
        <mtriple>Sorrel_pottage | origin | Veldoria</mtriple>
        <mtriple>Sorrel_pottage | ingredient | Almond</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Sorrel pottage comes from Veldoria and includes almond.</lex>
      <lex comment="good" lid="Id2">Sorrel pottage comes from Veldoria and contains almond.</lex>
    </entry>
    <entry category="Food" eid="Id8" size="2">
      <modifiedtripleset>
        <mtriple>Crème_velour | origin | Norrland_Isles</mtriple>
        <mtriple>Norrland_Isles | currency | Isles_mark</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Crème velour is a dish from Norrland Isles, which uses the Isles mark as its currency.</lex>
    </entry>
    <entry category="Food" eid="Id9" size="2">
      <modifiedtripleset>
        <mtriple>Kirrel_cake | course | Dessert</mtriple>
        <mtriple>Kirrel_cake | mainIngredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Kirrel cake is served as a dessert and has honey as its main ingredient.</lex>
      <lex comment="good" lid="Id2">Kirrel cake is served as a dessert and is made mainly of honey.</lex>
    </entry>
    <entry category="University" eid="Id10" size="2">
      <modifiedtripleset>
        <mtriple>University_of_Öskeby | country | Caldonia</mtriple>
        <mtriple>University_of_Öskeby | foundingYear | 1953</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Öskeby is located in Caldonia and was established in 1953.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id11" size="2">
      <modifiedtripleset>
        <mtriple>Quillby_Athletic | foundingYear | 1892</mtriple>
        <mtriple>Quillby_Athletic | league | Coastal_League</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Quillby Athletic was established in 1892 and competes in the Coastal League.</lex>
      <lex comment="good" lid="Id2">Quillby Athletic was established in 1892 and plays in the Coastal League.</lex>
    </entry>
    <entry category="Airport" eid="Id12" size="2">
      <modifiedtripleset>
        <mtriple>Jorvale_Airport | cityServed | Jorvale</mtriple>
        <mtriple>Jorvale | populationTotal | 123506</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Jorvale Airport serves the city of Jorvale, which has 123506 inhabitants.</lex>
      <lex comment="good" lid="Id2">Jorvale Airport serves the city of Jorvale, which has a population of 123506.</lex>
    </entry>
    <entry category="Airport" eid="Id13" size="2">
      <modifiedtripleset>
        <mtriple>Cañavel_Airport | runwayLength | 2680</mtriple>
        <mtriple>Cañavel_Airport | cityServed | Cañavel</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Cañavel Airport serves Cañavel and has a runway that is 2680 metres long.</lex>
      <lex comment="good" lid="Id2">Cañavel Airport serves the city of Cañavel and has a runway that is 2680 metres long.</lex>
    </entry>
    <entry category="City" eid="Id14" size="2">
      <modifiedtripleset>
        <mtriple>Kestrelby | populationTotal | 272087</mtriple>
        <mtriple>Kestrelby | country | Orsénia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Kestrelby is located in Orsénia and has 272087 inhabitants.</lex>
      <lex comment="good" lid="Id2">Kestrelby is in Orsénia and has 272087 inhabitants.</lex>
    </entry>
    <entry category="Building" eid="Id15" size="2">
      <modifiedtripleset>
        <mtriple>Port_Averly | populationTotal | 366269</mtriple>
        <mtriple>Heron_Hall_South | location | Port_Averly</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron Hall South is located in Port Averly, which has 366269 inhabitants.</lex>
      <lex comment="good" lid="Id2">Heron Hall South is in Port Averly, which has a population of 366269.</lex>
    </entry>
    <entry category="City" eid="Id16" size="2">
      <modifiedtripleset>
        <mtriple>Norrland_Isles | currency | Isles_mark</mtriple>
        <mtriple>Harrowmere | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Harrowmere is in Norrland Isles, which uses the Isles mark as its currency.</lex>
    </entry>
    <entry category="University" eid="Id17" size="2">
      <modifiedtripleset>
        <mtriple>University_of_Vélora | country | Caldonia</mtriple>
        <mtriple>University_of_Vélora | foundingYear | 1872</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Vélora is located in Caldonia and was established in 1872.</lex>
      <lex comment="good" lid="Id2">University of Vélora is located in Caldonia and was founded in 1872.</lex>
    </entry>
    <entry category="Building" eid="Id18" size="2">
      <modifiedtripleset>
        <mtriple>Alderwick | populationTotal | 453977</mtriple>
        <mtriple>Heron_Tower | location | Alderwick</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron Tower is located in Alderwick, which has a population of 453977.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id19" size="2">
      <modifiedtripleset>
        <mtriple>Lorne_River | length | 691</mtriple>
        <mtriple>Lorne_River | riverMouth | Lake_Ashlow</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lorne River is 691 kilometres long and ends in Lake Ashlow.</lex>
    </entry>
    <entry category="Food" eid="Id20" size="2">
      <modifiedtripleset>
        <mtriple>Brannock_pie | origin | Norrland_Isles</mtriple>
        <mtriple>Brannock_pie | ingredient | Barley</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Brannock pie comes from Norrland Isles and contains barley.</lex>
      <lex comment="good" lid="Id2">Brannock pie comes from Norrland Isles and includes barley.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id21" size="2">
      <modifiedtripleset>
        <mtriple>Norrland_Isles | capital | Brévanne</mtriple>
        <mtriple>Ostra_River | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Ostra River is located in Norrland Isles, which has Brévanne as its capital.</lex>
      <lex comment="good" lid="Id2">Ostra River is in Norrland Isles, which has Brévanne as its capital.</lex>
    </entry>
    <entry category="Food" eid="Id22" size="2">
      <modifiedtripleset>
        <mtriple>Harlow_broth | origin | Tavria</mtriple>
        <mtriple>Harlow_broth | mainIngredient | Cheese</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Harlow broth comes from Tavria and is made mainly of cheese.</lex>
      <lex comment="good" lid="Id2">Harlow broth is a dish from Tavria and has cheese as its main ingredient.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id23" size="2">
      <modifiedtripleset>
        <mtriple>Avel_River | riverMouth | Lake_Solmé</mtriple>
        <mtriple>Avel_River | length | 251</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Avel River is 251 kilometres long and ends in Lake Solmé.</lex>
      <lex comment="good" lid="Id2">Avel River is 251 kilometres long and flows into Lake Solmé.</lex>
    </entry>
    <entry category="Building" eid="Id24" size="2">
      <modifiedtripleset>
        <mtriple>Rosmaré | foundingYear | 1532</mtriple>
        <mtriple>Lantern_Theatre_North | location | Rosmaré</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lantern Theatre North is located in Rosmaré, which was established in 1532.</lex>
      <lex comment="good" lid="Id2">Lantern Theatre North is located in Rosmaré, which was founded in 1532.</lex>
    </entry>
    <entry category="Building" eid="Id25" size="2">
      <modifiedtripleset>
        <mtriple>Marble_House | architecturalStyle | Gothic</mtriple>
        <mtriple>Marble_House | location | Corvessa</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Marble House is located in Corvessa and has the Gothic style.</lex>
      <lex comment="good" lid="Id2">Marble House is located in Corvessa and is built in the Gothic style.</lex>
    </entry>
    <entry category="City" eid="Id26" size="2">
      <modifiedtripleset>
        <mtriple>Dunmarrow | country | Caldonia</mtriple>
        <mtriple>Dunmarrow | populationTotal | 110934</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Dunmarrow is in Caldonia and has a population of 110934.</lex>
      <lex comment="good" lid="Id2">Dunmarrow is located in Caldonia and has a population of 110934.</lex>
    </entry>
    <entry category="Building" eid="Id27" size="2">
      <modifiedtripleset>
        <mtriple>Tarnów_Vale | country | Norrland_Isles</mtriple>
        <mtriple>Lantern_Hall_West | location | Tarnów_Vale</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lantern Hall West is located in Tarnów Vale, which is located in Norrland Isles.</lex>
      <lex comment="good" lid="Id2">Lantern Hall West is in Tarnów Vale, which is located in Norrland Isles.</lex>
    </entry>
    <entry category="Building" eid="Id28" size="2">
      <modifiedtripleset>
        <mtriple>Juniper_Theatre_Annex | floorCount | 10</mtriple>
        <mtriple>Juniper_Theatre_Annex | location | Lúmara</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Juniper Theatre Annex is located in Lúmara and has 10 floors.</lex>
      <lex comment="good" lid="Id2">Juniper Theatre Annex is in Lúmara and has 10 floors.</lex>
    </entry>
    <entry category="City" eid="Id29" size="2">
      <modifiedtripleset>
        <mtriple>Cañavel | foundingYear | 1307</mtriple>
        <mtriple>Cañavel | country | Tavria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Cañavel is located in Tavria and was founded in 1307.</lex>
      <lex comment="good" lid="Id2">Cañavel is in Tavria and was established in 1307.</lex>
    </entry>
    <entry category="Airport" eid="Id30" size="2">
      <modifiedtripleset>
        <mtriple>Tarnów_Vale_International_Airport | cityServed | Tarnów_Vale</mtriple>
        <mtriple>Tarnów_Vale | foundingYear | 1149</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Tarnów Vale International Airport serves the city of Tarnów Vale, which was established in 1149.</lex>
      <lex comment="good" lid="Id2">Tarnów Vale International Airport serves the city of Tarnów Vale, which was founded in 1149.</lex>
    </entry>
    <entry category="Building" eid="Id31" size="2">
      <modifiedtripleset>
        <mtriple>Copper_Hall_Annex | location | Harrowmere</mtriple>
        <mtriple>Harrowmere | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Copper Hall Annex is located in Harrowmere, which is located in Norrland Isles.</lex>
      <lex comment="good" lid="Id2">Copper Hall Annex is in Harrowmere, which is in Norrland Isles.</lex>
    </entry>
    <entry category="City" eid="Id32" size="2">
      <modifiedtripleset>
        <mtriple>Norrland_Isles | capital | Brévanne</mtriple>
        <mtriple>Harrowmere | country | Norrland_Isles</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Harrowmere is in Norrland Isles, which has Brévanne as its capital.</lex>
    </entry>
    <entry category="City" eid="Id33" size="2">
      <modifiedtripleset>
        <mtriple>Jorvale | populationTotal | 123506</mtriple>
        <mtriple>Jorvale | foundingYear | 1793</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Jorvale was founded in 1793 and has 123506 inhabitants.</lex>
    </entry>
    <entry category="Food" eid="Id34" size="2">
      <modifiedtripleset>
        <mtriple>Pastel_de_orín | origin | Orsénia</mtriple>
        <mtriple>Pastel_de_orín | ingredient | Barley</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Pastel de orín comes from Orsénia and includes barley.</lex>
      <lex comment="good" lid="Id2">Pastel de orín is a dish from Orsénia and includes barley.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id35" size="2">
      <modifiedtripleset>
        <mtriple>Quillby_Athletic | league | Coastal_League</mtriple>
        <mtriple>Quillby_Athletic | ground | Foundry_Stadium</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Quillby Athletic plays at Foundry Stadium and competes in the Coastal League.</lex>
      <lex comment="good" lid="Id2">Quillby Athletic has its ground at Foundry Stadium and plays in the Coastal League.</lex>
    </entry>
    <entry category="University" eid="Id36" size="2">
      <modifiedtripleset>
        <mtriple>University_of_Ulmsted | foundingYear | 1989</mtriple>
        <mtriple>University_of_Ulmsted | country | Veldoria</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Ulmsted is located in Veldoria and was established in 1989.</lex>
    </entry>
    <entry category="Building" eid="Id37" size="2">
      <modifiedtripleset>
        <mtriple>Willow_House_Annex | floorCount | 46</mtriple>
        <mtriple>Willow_House_Annex | architecturalStyle | Modernist</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Willow House Annex has the Modernist style and has 46 floors.</lex>
    </entry>
    <entry category="City" eid="Id38" size="2">
      <modifiedtripleset>
        <mtriple>Istrava | country | Estmark</mtriple>
        <mtriple>Estmark | currency | Estmark_florin</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Istrava is located in Estmark, which uses the Estmark florin as its currency.</lex>
      <lex comment="good" lid="Id2">Istrava is in Estmark, which uses the Estmark florin as its currency.</lex>
    </entry>
    <entry category="Building" eid="Id39" size="2">
      <modifiedtripleset>
        <mtriple>Willow_Court | location | Dunmarrow</mtriple>
        <mtriple>Dunmarrow | country | Caldonia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Willow Court is located in Dunmarrow, which is in Caldonia.</lex>
    </entry>
    <entry category="City" eid="Id40" size="2">
      <modifiedtripleset>
        <mtriple>East_Brindle | country | Caldonia</mtriple>
        <mtriple>Caldonia | currency | Caldonian_pound</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">East Brindle is located in Caldonia, which uses the Caldonian pound as its currency.</lex>
      <lex comment="good" lid="Id2">East Brindle is in Caldonia, which uses the Caldonian pound as its currency.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id41" size="2">
      <modifiedtripleset>
        <mtriple>Öskeby_Athletic | numberOfMembers | 8830</mtriple>
        <mtriple>Öskeby_Athletic | league | Northern_Division</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Öskeby Athletic competes in the Northern Division and has 8830 members.</lex>
      <lex comment="good" lid="Id2">Öskeby Athletic plays in the Northern Division and has 8830 members.</lex>
    </entry>
    <entry category="Airport" eid="Id42" size="2">
      <modifiedtripleset>
        <mtriple>Brévanne | country | Norrland_Isles</mtriple>
        <mtriple>Brévanne_International_Airport | cityServed | Brévanne</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Brévanne International Airport serves the city of Brévanne, which is in Norrland Isles.</lex>
      <lex comment="good" lid="Id2">Brévanne International Airport serves Brévanne, which is located in Norrland Isles.</lex>
    </entry>
    <entry category="Food" eid="Id43" size="2">
      <modifiedtripleset>
        <mtriple>Zürrel | ingredient | Rice</mtriple>
        <mtriple>Zürrel | mainIngredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Zürrel is made mainly of honey and includes rice.</lex>
      <lex comment="good" lid="Id2">Zürrel has honey as its main ingredient and contains rice.</lex>
    </entry>
    <entry category="University" eid="Id44" size="2">
      <modifiedtripleset>
        <mtriple>University_of_Vélora | foundingYear | 1872</mtriple>
        <mtriple>University_of_Vélora | numberOfStudents | 22248</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Vélora was founded in 1872 and has 22248 students.</lex>
    </entry>
    <entry category="Food" eid="Id45" size="2">
      <modifiedtripleset>
        <mtriple>Nettlecrust | ingredient | Potato</mtriple>
        <mtriple>Nettlecrust | course | Dessert</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Nettlecrust is served as a dessert and contains potato.</lex>
      <lex comment="good" lid="Id2">Nettlecrust is served as a dessert and includes potato.</lex>
    </entry>
    <entry category="Food" eid="Id46" size="2">
      <modifiedtripleset>
        <mtriple>Crème_velour | mainIngredient | Barley</mtriple>
        <mtriple>Crème_velour | ingredient | Honey</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Crème velour is made mainly of barley and contains honey.</lex>
      <lex comment="good" lid="Id2">Crème velour is made mainly of barley and includes honey.</lex>
    </entry>
    <entry category="Building" eid="Id47" size="2">
      <modifiedtripleset>
        <mtriple>Juniper_Court_Annex | completionDate | 1961</mtriple>
        <mtriple>Juniper_Court_Annex | location | Jorvale</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Juniper Court Annex is in Jorvale and was finished in 1961.</lex>
      <lex comment="good" lid="Id2">Juniper Court Annex is located in Jorvale and was completed in 1961.</lex>
    </entry>
    <entry category="City" eid="Id48" size="2">
      <modifiedtripleset>
        <mtriple>Quillby | country | Orsénia</mtriple>
        <mtriple>Quillby | foundingYear | 1473</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Quillby is located in Orsénia and was established in 1473.</lex>
      <lex comment="good" lid="Id2">Quillby is in Orsénia and was established in 1473.</lex>
    </entry>
    <entry category="Building" eid="Id49" size="2">
      <modifiedtripleset>
        <mtriple>Amber_Court_North | location | Pellinor</mtriple>
        <mtriple>Pellinor | country | Caldonia</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Amber Court North is located in Pellinor, which is in Caldonia.</lex>
      <lex comment="good" lid="Id2">Amber Court North is located in Pellinor, which is located in Caldonia.</lex>
    </entry>
    <entry category="City" eid="Id50" size="2">
      <modifiedtripleset>
        <mtriple>Cañavel | country | Tavria</mtriple>
        <mtriple>Tavria | capital | Fjørvik</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Cañavel is in Tavria, which has Fjørvik as its capital.</lex>
      <lex comment="good" lid="Id2">Cañavel is located in Tavria, which has Fjørvik as its capital.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id51" size="2">
      <modifiedtripleset>
        <mtriple>Eskelund_Athletic | numberOfMembers | 3834</mtriple>
        <mtriple>Eskelund_Athletic | league | Coastal_League</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Eskelund Athletic plays in the Coastal League and has 3834 members.</lex>
    </entry>
    <entry category="Building" eid="Id52" size="2">
      <modifiedtripleset>
        <mtriple>Heron_Hall_South | floorCount | 36</mtriple>
        <mtriple>Heron_Hall_South | architecturalStyle | Art_Deco</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Heron Hall South is built in the Art Deco style and has 36 floors.</lex>
      <lex comment="good" lid="Id2">Heron Hall South has the Art Deco style and has 36 floors.</lex>
    </entry>
    <entry category="Building" eid="Id53" size="2">
      <modifiedtripleset>
        <mtriple>Lantern_Theatre_North | floorCount | 13</mtriple>
        <mtriple>Lantern_Theatre_North | owner | Northgate_Group</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lantern Theatre North has 13 floors and is owned by Northgate Group.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id54" size="2">
      <modifiedtripleset>
        <mtriple>Marnholt_Athletic | numberOfMembers | 3941</mtriple>
        <mtriple>Marnholt_Athletic | foundingYear | 1885</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Marnholt Athletic was established in 1885 and has 3941 members.</lex>
    </entry>
    <entry category="Building" eid="Id55" size="2">
      <modifiedtripleset>
        <mtriple>Lantern_Theatre_North | completionDate | 2000</mtriple>
        <mtriple>Lantern_Theatre_North | architecturalStyle | Art_Deco</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Lantern Theatre North is built in the Art Deco style and was completed in 2000.</lex>
      <lex comment="good" lid="Id2">Lantern Theatre North has the Art Deco style and was finished in 2000.</lex>
    </entry>
    <entry category="Airport" eid="Id56" size="2">
      <modifiedtripleset>
        <mtriple>Fjørvik_Airport | elevationAboveTheSeaLevel | 497</mtriple>
        <mtriple>Fjørvik_Airport | operatingOrganisation | Ironleaf_Trust</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Fjørvik Airport is run by Ironleaf Trust and is 497 metres above sea level.</lex>
      <lex comment="good" lid="Id2">Fjørvik Airport is operated by Ironleaf Trust and lies 497 metres above sea level.</lex>
    </entry>
    <entry category="SportsTeam" eid="Id57" size="2">
      <modifiedtripleset>
        <mtriple>Ulmsted_Athletic | league | Première_Ligue</mtriple>
        <mtriple>Ulmsted_Athletic | ground | Millpond_Stadium</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Ulmsted Athletic has its ground at Millpond Stadium and competes in the Première Ligue.</lex>
      <lex comment="good" lid="Id2">Ulmsted Athletic plays at Millpond Stadium and plays in the Première Ligue.</lex>
    </entry>
    <entry category="BodyOfWater" eid="Id58" size="2">
      <modifiedtripleset>
        <mtriple>Dunnow_River | country | Norrland_Isles</mtriple>
        <mtriple>Norrland_Isles | currency | Isles_mark</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Dunnow River is in Norrland Isles, which uses the Isles mark as its currency.</lex>
    </entry>
    <entry category="University" eid="Id59" size="2">
      <modifiedtripleset>
        <mtriple>University_of_Vélora | country | Caldonia</mtriple>
        <mtriple>University_of_Vélora | numberOfStudents | 22248</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">University of Vélora is in Caldonia and has 22248 students.</lex>
      <lex comment="good" lid="Id2">University of Vélora is located in Caldonia and has 22248 students.</lex>
    </entry>
    <entry category="City" eid="Id60" size="2">
      <modifiedtripleset>
        <mtriple>Ulmsted | country | Estmark</mtriple>
        <mtriple>Estmark | currency | Estmark_florin</mtriple>
      </modifiedtripleset>
      <lex comment="good" lid="Id1">Ulmsted is located in Estmark, which uses the Estmark florin as its currency.</lex>
      <lex comment="good" lid="Id2">Ulmsted is in Estmark, which uses the Estmark florin as its currency.</lex>
    </entry>
  </entries>
</benchmark>
