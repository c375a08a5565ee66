#!/bin/sh
# Installs and builds the peers, then times highorder beside them. Arguments go
# to scripts/sidebyside: flags, then the names of rows.
#
# PEERS_ENV names a conda environment to use in place of the one made here.
set -eu
cd "$(dirname "$0")/.."

# Go's ./... passes over a folder that starts with an underscore.
built=$PWD/bin/_peers
environment=${PEERS_ENV:-$built/env}
mkdir -p "$built"

# compile NAME FLAGS... leaves no program if it fails, and its rows are skipped.
compile() {
	name=$1
	shift
	rm -f "$built/$name"
	"${CXX:-g++}" -std=c++17 -O3 -march=native -ffp-contract=fast -DNDEBUG -o "$built/$name" "scripts/peers/$name.cpp" "$@" ||
		echo "bench: scripts/peers/$name.cpp did not compile" >&2
}

if [ -z "${PEERS_ENV:-}" ] && [ ! -x "$environment/bin/python" ]; then
	scripts/conda.sh "$environment" scripts/peers/packages.txt || echo "bench: could not install scripts/peers/packages.txt" >&2
fi
compile peak
compile blas -ldl
compile maxflow -I/usr/include/maxflow-3.0 -lmaxflow
go build -o "$built/sidebyside" ./scripts/sidebyside
go build -o "$built/reproduce" ./reproduce

release=d2bc4b3
if [ ! -x "$built/reproduce-$release" ] && git cat-file -e "$release" 2>/dev/null; then
	mkdir -p "$built/$release"
	git archive "$release" | tar -x -C "$built/$release"
	go build -C "$built/$release" -o "$built/reproduce-$release" ./reproduce
	rm -r "${built:?}/$release"
fi

# These would hold OpenBLAS to an older CPU's kernels.
unset OPENBLAS_CORETYPE OPENBLAS_L2_SIZE
export TORCHINDUCTOR_CACHE_DIR="${TORCHINDUCTOR_CACHE_DIR:-$built/inductor}" PYTHONDONTWRITEBYTECODE=1
exec "$built/sidebyside" -env "$environment" -built "$built" -scripts scripts/peers "$@"
