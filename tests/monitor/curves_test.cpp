#include "monitor/curves.h"

#include <gtest/gtest.h>

namespace kgtrain {
namespace {

TEST(Curves, ALongCurveKeepsTheMeansOfEvenRuns) {
  Curves curves(4);
  for (int step = 1; step <= 10; ++step) curves.add({{"step", step}, {"loss", step * step}, {"tokens", 7}});
  EXPECT_EQ(curves.json(), JsonLine::parse(R"({"loss": [[2.5, 7.5], [6.5, 43.5], [9.5, 90.5]]})"));
}

TEST(Curves, AScoreKeepsItsOwnStepsAndWhatIsNotFiniteIsLeftOut) {
  Curves curves(4);
  curves.add({{"step", 1}, {"loss", nullptr}});
  curves.add({{"step", 2}, {"loss", NAN}, {"hits@10", 0.5}});
  EXPECT_EQ(curves.json(), JsonLine::parse(R"({"hits@10": [[2, 0.5]]})"));
}

}  // namespace
}  // namespace kgtrain
