// usage: failure_probe one|all|busy|group. Fails in that way; the last rank is the one at fault.
#include <chrono>
#include <string>
#include <thread>

#include "cluster/collectives/group.h"
#include "cluster/job.h"

int main(int /*argc*/, char** argv) {
  using namespace kgtrain;
  const std::string way = argv[1];
  return run_job([&](Group& world) {
    const std::unique_ptr<Group> half = world.split(world.rank() % 2);
    const Tensor values = zero_tensor({world.size(), 100000});
    if (way == "all") throw InputError({.cause = "a bad input"});
    if (world.rank() == world.size() - 1) throw Error({.cause = "a broken step"});
    if (way == "busy" && world.rank() == 0) std::this_thread::sleep_for(std::chrono::minutes(10));
    Pending abandoned = world.start_all_gather(values, values[world.rank()]);
    (way == "group" ? *half : world).all_sum(zero_tensor({100000}));
    abandoned.wait();
    return ExitCode::kDone;
  });
}
