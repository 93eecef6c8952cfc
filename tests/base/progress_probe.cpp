// Runs a job of ten steps that logs a line at each. Under mpirun only rank 0 speaks.

#include <chrono>
#include <thread>

#include "base/environment.h"
#include "base/log.h"
#include "base/terminal/progress.h"

int main() {
  using namespace kgtrain;
  set_speaks_for_job(environment_value("OMPI_COMM_WORLD_RANK", "0") == "0");
  const std::chrono::milliseconds pause(std::stoi(environment_value("STEP_MS", "80")));
  Progress progress("work", 10, "steps");
  for (int step = 1; step <= 10; ++step) {
    std::this_thread::sleep_for(pause);
    progress.update(step, "loss 1.5");
    log_info("step " + std::to_string(step));
  }
}
