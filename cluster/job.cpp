#include "cluster/job.h"

#include <c10/util/Exception.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "base/log.h"
#include "cluster/collectives/group.h"
#include "cluster/collectives/mpi_transport.h"
#include "cluster/failure.h"
#include "cluster/launcher.h"
#include "kernels/host_memory.h"

namespace kgtrain {
namespace {

// On one host, probing the networks costs up to a second and warns about TCP. The user's choice stands.
void prefer_shared_memory_on_one_host() {
  const char* ranks = std::getenv("OMPI_COMM_WORLD_SIZE");
  const char* local_ranks = std::getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
  const bool launched = std::getenv("PMIX_RANK") != nullptr || std::getenv("PMI_RANK") != nullptr;
  if (launched && (ranks == nullptr || local_ranks == nullptr || std::string(ranks) != local_ranks)) return;
  setenv("OMPI_MCA_pml", "ob1", 0);
  setenv("OMPI_MCA_btl", "self,sm", 0);
}

// Before any thread starts, since setenv is not thread-safe. The user's choice stands.
void set_nccl_defaults() {
  // Gradients travel in a shard group and across replicas at once. Unordered, the two could deadlock.
  setenv("NCCL_LAUNCH_ORDER_IMPLICIT", "1", 0);
  // An NVSwitch adds in no fixed order, which would make runs differ.
  setenv("NCCL_NVLS_ENABLE", "0", 0);
}

Outcome run_body(const std::function<ExitCode()>& body) {
  try {
    return {.code = body()};
  } catch (const PeerFailed&) {
    return {.code = ExitCode::kFailed};
  } catch (const Error& error) {
    return {error.exit_code(), error.what()};
  } catch (const c10::Error& error) {
    return {ExitCode::kFailed, error.what_without_backtrace()};
  } catch (const std::bad_alloc&) {
    return {ExitCode::kFailed,
            "this rank ran out of memory; use smaller inputs or batches, or fewer ranks on each host"};
  } catch (const std::exception& error) {
    return {ExitCode::kFailed, error.what()};
  }
}

}  // namespace

int run_job(const std::function<ExitCode(Group& world)>& body) {
  const auto check_launcher = [] {
    require_known_launcher();
    return ExitCode::kDone;
  };
  if (const int refused = run_alone(check_launcher)) return refused;
  prefer_shared_memory_on_one_host();
  set_nccl_defaults();
  keep_freed_memory();
  int threading = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
  open_failure_channel();
  ExitCode code = ExitCode::kDone;
  {
    MPI_Comm everyone = MPI_COMM_NULL;
    MPI_Comm_dup(MPI_COMM_WORLD, &everyone);
    Group world(std::make_unique<MpiTransport>(everyone));
    set_speaks_for_job(world.rank() == 0);
    code = agree_on_exit(run_body([&] {
      require_known_launcher(world.size());
      return body(world);
    }));
    if (code != ExitCode::kDone) world.abandon_gpu_collectives();
  }
  MPI_Finalize();
  if (Group::any_abandoned()) {
    std::fflush(nullptr);
    ::_exit(static_cast<int>(code));
  }
  return static_cast<int>(code);
}

int run_alone(const std::function<ExitCode()>& body) {
  const Outcome outcome = run_body(body);
  if (!outcome.error.empty()) print_error(outcome.error);
  return static_cast<int>(outcome.code);
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace kgtrain
