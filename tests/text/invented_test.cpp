#include "text/triples/invented.h"

#include <gmock/gmock.h>

#include "text/triples/mentions.h"

namespace kgtrain {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const Triples kFactsOfIda{{"Ida_Orm", "birthDate", "1990-05-07"},
                          {"Ida_Orm", "birthPlace", "Åsgrund,_Veldoria"},
                          {"Ida_Orm", "ISBN_number", "1200.0"}};

TEST(InventedValues, AFactInOtherWordsIsNone) {
  for (const char* text :
       {"Ida Orm's ISBN is 1,200.", "Born in Asgrund, she left Veldoria. The date was May 7th, 1990.", ""})
    EXPECT_THAT(invented_values(text, kFactsOfIda), IsEmpty()) << text;
}

TEST(InventedValues, NumbersAndNamesAreFoundOnce) {
  EXPECT_THAT(
      invented_values("Ida Orm was born on 8 June 1990 in New Harbour, Estmark (120 km from Estmark).",
                      kFactsOfIda),
      ElementsAre("8", "June", "New Harbour", "Estmark", "120"));
  EXPECT_THAT(invented_values("Eva was born in Åsgrund. Eva Holm left.", kFactsOfIda),
              ElementsAre("Eva", "Eva Holm"));
}

TEST(MissingEntities, ADateNamesItsYear) {
  EXPECT_THAT(
      missing_entities("Ida was born on 7 May 1990.", {{"Ida", "birthYear", "1990"}, {"Ida", "age", "5"}}),
      ElementsAre("5"));
}

}  // namespace
}  // namespace kgtrain
