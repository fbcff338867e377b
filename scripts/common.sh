# shellcheck shell=bash
# Shared by the scripts beside this file. Leaves the caller in the repository's root.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs CTEST_PARALLEL_LEVEL=$jobs

# need SET...: makes sure of the Debian packages of each set.
need() {
  local set package wanted=() missing=() sudo=()
  for set in "$@"; do
    case $set in
      program) wanted+=(g++ make cmake libeigen3-dev nlohmann-json3-dev libprotozero-dev libglpk-dev libcli11-dev libcsv-dev libssl-dev libevent-dev) ;;
      tests) wanted+=(catch2 libgmp-dev git) ;;
      clang) wanted+=(clang libclang-rt-dev libomp-dev) ;;
      linters) wanted+=(clang-format clang-tidy shellcheck libbenchmark-dev) ;;
      benchmarks) wanted+=(libbenchmark-dev python3-matplotlib) ;;
      browser) wanted+=(chromium fonts-liberation poppler-utils) ;;
      python) command -v python3 >/dev/null || wanted+=(python3) ;;
      node) command -v npm >/dev/null || wanted+=(nodejs npm) ;;
    esac
  done
  ((${#wanted[@]})) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "This needs the following, by their Debian names. Install any that are missing: ${wanted[*]}" >&2
    return
  fi
  for package in "${wanted[@]}"; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing packages with apt-get: ${missing[*]}" >&2
  ((EUID == 0)) || sudo=(sudo)
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Installs the packages of package-lock.json, unless they are there already.
need_node_modules() {
  need node
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --no-audit --no-fund
}

# Makes the environment build/python, unless it is up to date, and sets python_bin. It comes from conda-forge, or
# on a machine without conda from PyPI.
need_python() {
  local prefix=$PWD/build/python conda
  python_bin=$prefix/bin
  if cmp -s python/environment.yml "$prefix/made-from.yml"; then return; fi
  echo "Making the Python environment $prefix" >&2
  rm -rf "$prefix"
  mkdir -p build
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$prefix" --file python/environment.yml
  elif conda=$(command -v mamba || command -v conda); then
    "$conda" env create --quiet --prefix "$prefix" --file python/environment.yml
  else
    python3 -m venv "$prefix"
    "$python_bin/python" -m pip install --quiet 'pip>=25.1'
    "$python_bin/python" -m pip install --quiet --group test
  fi
  cp python/environment.yml "$prefix/made-from.yml"
}

# configure DIR [CMAKE OPTION...]: a new folder gets Ninja where there is one, which keeps all cores busy.
configure() {
  local dir=$1 generator=()
  shift
  if [[ ! -e $dir/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S . -B "$dir" ${generator[@]+"${generator[@]}"} -DCMAKE_BUILD_TYPE=Release --log-level=WARNING "$@"
}
