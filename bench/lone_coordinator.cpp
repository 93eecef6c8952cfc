// Rank 0's monitoring without a job, for bench/many_ranks.py: prints how to reach the coordinator and the
// status server, and serves until standard input closes.
#include <fmt/format.h>

#include <iostream>

#include "cluster/job.h"
#include "cluster/watchdog/coordinator.h"
#include "monitor/job_monitor.h"

int main(int argc, char** argv) {
  using namespace kgtrain;
  return run_alone([&] {
    if (argc != 4) {
      throw InputError(
          {.cause = "usage: lone_coordinator FOLDER RANKS TIMEOUT_S", .remedy = "run bench/run many_ranks"});
    }
    std::vector<std::string> hosts(std::stoi(argv[2]));
    for (std::size_t rank = 0; rank < hosts.size(); ++rank) hosts[rank] = fmt::format("node{:03}", rank / 8);
    const JobCredentials credentials = random_credentials();
    const auto print = [](const std::string& line) { std::cout << line << '\n' << std::flush; };
    const Coordinator coordinator({.address = "127.0.0.1",
                                   .hosts = hosts,
                                   .credentials = credentials,
                                   .patience = Patience(std::stod(argv[3])),
                                   .ending = {print, [] {}}});
    JobMonitor monitor(argv[1], {}, [&] { return coordinator.ranks(); });
    monitor.begin({"pretrain"});
    print(json_text({{"port", coordinator.port()}, {"secret", credentials.secret}, {"url", monitor.url()}}));
    std::cin.ignore(std::numeric_limits<std::streamsize>::max());
    return ExitCode::kDone;
  });
}
