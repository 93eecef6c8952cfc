#include <gmock/gmock.h>

#include "text/triples/triple_store.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;

TEST(Mentions, NumbersAndDatesCountByValue) {
  EXPECT_THAT(phrase_of("Zoë's 1,200.50 m, the 03rd of 1604.0"),
              ElementsAre("zoe", "s", "1200.5", "m", "the", "3", "of", "1604"));
  for (const char* date : {"\"1990-05-04\"", "4th of May, 1990", "May the 4th 1990", "May 4, 1990"})
    EXPECT_THAT(phrase_of(date), ElementsAre("1990-5-4")) << date;
  EXPECT_THAT(phrase_of("4/5/1990"), ElementsAre("4", "5", "1990"));
}

TEST(Mentions, AnEntityIsMissingIfNoneOfItsNamesIsThere) {
  const Triples triples{{"Falcon_(tower)", "city", "Montréval,_Norland"},
                        {"Falcon_(tower)", "floors", "31"},
                        {"Ann", "owns", "Falcon_(tower)"}};
  EXPECT_THAT(missing_entities("Falcon, in Montreval, is Anna's and has 310 floors.", triples),
              ElementsAre("31", "Ann"));
}

std::vector<std::string> missing_values(const char* text, const std::vector<std::string>& values) {
  Triples triples;
  for (const std::string& value : values) triples.push_back({values.front(), "is", value});
  return missing_entities(text, triples);
}

TEST(Mentions, SignsAndComparisonsCount) {
  EXPECT_THAT(missing_values("It is at 28 m and -5 m.", {"-28", "5", "28", "−5"}), ElementsAre("-28", "5"));
  EXPECT_THAT(missing_values("From 5-28, the A-7 is at minus 3.", {"28", "7", "-3", "-7"}),
              ElementsAre("-7"));
  EXPECT_THAT(missing_values("It is ≥ 5 metres, or 7.", {"≥5 metres", "≤5 metres", ">=5", ">5", "<7"}),
              ElementsAre("≤5 metres", ">5", "<7"));
  EXPECT_THAT(missing_values("less than 7, about 64", {"<7", "~64", ">7"}), ElementsAre(">7"));
  EXPECT_THAT(missing_values("C:data, D:\\data, Star", {"C:\\data", "D:\\data", "Star ★"}),
              ElementsAre("C:\\data", "Star ★"));
}

TEST(Mentions, ADateCountsAfterTheStartOfAnother) {
  EXPECT_THAT(missing_values("It opened on 6 May 1990-05-07.", {"1990-05-07", "1990-05-08"}),
              ElementsAre("1990-05-08"));
}

TEST(Mentions, ADateInWords) {
  EXPECT_THAT(date_in_words("1990-05-07"), ElementsAre("7 May 1990", "May 7, 1990"));
  for (const char* other : {"1990-13-07", "1990", "07-05-1990", "0555-01-02", "12th-05-07", "1990-ab-07"})
    EXPECT_THAT(date_in_words(other), ElementsAre()) << other;
}

TEST(Mentions, NamesThatFoldAlikeAreToldApart) {
  EXPECT_THAT(missing_values("Måla owns Måla.", {"Måla", "Mäla", "Mala"}), ElementsAre("Mäla", "Mala"));
  EXPECT_THAT(missing_values("青山塔 is in 青山塔.", {"青山塔", "青衫塔"}), ElementsAre("青衫塔"));
}

TEST(TripleStore, LinksNamesAndChoosesAmongPredicates) {
  TripleStore store;
  const Triple born{"Ida_Vale", "birthPlace", "Orm_(town)"}, died{"Ida_Vale", "deathPlace", "Orm_(town)"};
  const Triple river{"Orm_(river)", "length", "12.0"};
  for (const Triple& triple : {born, born, died, river, river, river, river, {"Ida", "knows", "Orm_(town)"}})
    store.add(triple);
  EXPECT_EQ(store.size(), 4);
  EXPECT_THAT(store.extract("Ida Vale is from Orm."), ElementsAre(born));
  EXPECT_THAT(store.extract("Orm saw the death of Ida Vale."), ElementsAre(died));
  EXPECT_THAT(store.extract("The Orm runs for 12 km."), ElementsAre(river));
  EXPECT_THAT(store.extract("Ida Vale is 12."), ElementsAre());
}

// Comparing every pair of namesakes would take hours.
TEST(TripleStore, ManyEntitiesMayShareAName) {
  TripleStore store;
  const auto numbered = [](const char* name, int number) {
    return name + ("_(" + std::to_string(number) + ")");
  };
  for (int i = 0; i < 10'000; ++i) {
    store.add({numbered("Orm", i), "near", numbered("Vale", i)});
    store.add({numbered("Ida", i), "age", "12"});
  }
  const Triple near{numbered("Orm", 77), "near", numbered("Vale", 77)};
  const Triple mayor{numbered("Orm", 77), "mayor", numbered("Ida", 5)};
  store.add(mayor);
  store.add(near);
  EXPECT_THAT(store.extract("Orm, near Vale, is led by Ida."), ElementsAre(near, mayor));
  for (int text = 0; text < 1000; ++text) EXPECT_THAT(store.extract("Ida leads Orm."), ElementsAre(mayor));
}

TEST(TripleStore, TheStartOfALongerNameIsNoName) {
  TripleStore store;
  const Triple founded{"Old_Mill", "founder", "Ida"};
  store.add(founded);
  store.add({"Old_Mill_of_Orm_Vale", "founder", "Ida"});
  EXPECT_THAT(store.extract("The Old Mill of Orm is Ida's."), ElementsAre(founded));
  EXPECT_THAT(store.extract("Old Ida"), ElementsAre());
}

}  // namespace
}  // namespace kgtrain
