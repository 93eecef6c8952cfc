#pragma once

namespace kgtrain {

// The MPI that kgtrain is built with. Intel MPI and MVAPICH count as MPICH, whose launchers they share.
enum class MpiFamily { kOpenMpi, kMpich, kCrayMpich };
MpiFamily mpi_family();

// Started by a launcher that this MPI does not understand, N processes would each run the whole job as rank 0
// of 1. Throws if the launcher says that there are several and MPI found `ranks` = 1.
void require_known_launcher(int ranks);
// The same before MPI starts, as far as that can be told: Open MPI may otherwise end with its own error.
void require_known_launcher();

}  // namespace kgtrain
