#include "cluster/launcher.h"

#include <fmt/format.h>
#include <mpi.h>

#include <cstdlib>

#include "base/environment.h"
#include "base/error.h"

namespace kgtrain {
namespace {

long number_in(const char* variable) { return std::strtol(environment_value(variable).c_str(), nullptr, 10); }

}  // namespace

MpiFamily mpi_family() {
#if defined(CRAY_MPICH_VERSION)
  return MpiFamily::kCrayMpich;
#elif defined(MPICH_VERSION)
  return MpiFamily::kMpich;
#else
  return MpiFamily::kOpenMpi;
#endif
}

void require_known_launcher(int ranks) {
  if (ranks > 1) return;
  const bool open_mpi = mpi_family() == MpiFamily::kOpenMpi;
  // An mpirun that has started one rank may have used srun for its daemons.
  if (number_in(open_mpi ? "OMPI_COMM_WORLD_SIZE" : "PMI_SIZE") == 1) return;
  // A batch script has SLURM_NTASKS too, but is no step.
  const bool in_step = std::getenv("SLURM_STEP_ID") != nullptr || number_in("SLURM_PROCID") > 0;
  long tasks = number_in("SLURM_STEP_NUM_TASKS");
  if (tasks == 0 && in_step) tasks = number_in("SLURM_NTASKS");
  if (tasks > 1) {
    throw InputError({.cause = fmt::format("srun started {} tasks without {}, so they cannot find each other",
                                           tasks, open_mpi ? "PMIx" : "PMI"),
                      .remedy = fmt::format("use `srun --mpi={}` or mpirun", open_mpi ? "pmix" : "pmi2")});
  }
  if (number_in("PMI_SIZE") > 1 || number_in("OMPI_COMM_WORLD_SIZE") > 1) {
    throw InputError(
        {.cause = "this launcher belongs to another MPI, so the ranks cannot find each other",
         .remedy = fmt::format("use the mpirun of {}, which this kgtrain is built with; `./run exec` puts "
                               "it on PATH",
                               open_mpi ? "Open MPI" : "MPICH")});
  }
}

void require_known_launcher() {
  if (mpi_family() == MpiFamily::kOpenMpi && std::getenv("PMIX_RANK") == nullptr) require_known_launcher(1);
}

}  // namespace kgtrain
