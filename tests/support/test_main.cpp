#include <gtest/gtest.h>

#include "cluster/job.h"
#include "tests/support/world.h"

namespace kgtrain {
namespace {

Group* everyone = nullptr;

}  // namespace

Group& test_world() { return *everyone; }

}  // namespace kgtrain

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  return kgtrain::run_job([](kgtrain::Group& world) {
    kgtrain::everyone = &world;
    return RUN_ALL_TESTS() == 0 ? kgtrain::ExitCode::kDone : kgtrain::ExitCode::kFailed;
  });
}
