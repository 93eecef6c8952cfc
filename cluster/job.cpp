#include "cluster/job.h"

#include <c10/util/Exception.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "base/log.h"
#include "cluster/failure.h"
#include "cluster/group.h"
#include "cluster/mpi_transport.h"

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

Outcome run_body(const std::function<ExitCode(Group&)>& body, Group& world) {
  try {
    return {.code = body(world)};
  } catch (const PeerFailed&) {
    return {.code = ExitCode::kFailed};
  } catch (const Error& error) {
    return {error.exit_code(), error.what()};
  } catch (const c10::Error& error) {
    return {ExitCode::kFailed, error.what_without_backtrace()};
  } catch (const std::exception& error) {
    return {ExitCode::kFailed, error.what()};
  }
}

}  // namespace

int run_job(const std::function<ExitCode(Group& world)>& body) {
  prefer_shared_memory_on_one_host();
  int threading = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
  open_failure_channel();
  ExitCode code = ExitCode::kDone;
  {
    MPI_Comm everyone = MPI_COMM_NULL;
    MPI_Comm_dup(MPI_COMM_WORLD, &everyone);
    Group world(std::make_unique<MpiTransport>(everyone));
    set_speaks_for_job(world.rank() == 0);
    code = agree_on_exit(run_body(body, world));
  }
  MPI_Finalize();
  return static_cast<int>(code);
}

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace kgtrain
