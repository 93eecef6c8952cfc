#include "base/error.h"
#include "cluster/collectives/transport.h"

namespace kgtrain {

std::unique_ptr<Transport> make_cuda_transport(Group& /*group*/) {
  throw Error({.cause = "this build has no NCCL", .remedy = "build with KGTRAIN_DEVICE=cuda"});
}

}  // namespace kgtrain
