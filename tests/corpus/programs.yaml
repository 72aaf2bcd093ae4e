# Scenarios in the programs that jobs run. Beside Debian's gcc, g++, java, perl, curl, wget and ip, they need:
#   micromamba create -p PREFIX -c conda-forge xrootd apptainer tcsh zsh r-base rsync openmpi root_base gfortran

prelude: |
  script() { printf '#!/bin/bash\n%s\n' "$1" > run.sh; chmod +x run.sh; ./run.sh; }
  py() { printf '%s\n' "$@" > fit.py; python fit.py; }
  c() { printf '#include <%s.h>\n' assert stdio stdlib string > fit.c; echo "int main() { $1 }" >> fit.c; /usr/bin/gcc -w fit.c -o fit; }
  cpp() { printf '#include <vector>\nint main() { %s }\n' "$1" > fit.cc; /usr/bin/g++ -w fit.cc -o fit; }
  fortran() { printf '%s\n' 'program fit' "$@" end > fit.f90; gfortran fit.f90 -o fit; }
  jvm() { echo "class Fit { public static void main(String[] a) throws Exception { $1 } }" > Fit.java; java -Xmx32m Fit.java; }
  linked() {
    echo 'int f() { return 0; }' > f.c; /usr/bin/gcc -shared -fPIC f.c -o libfit.so
    echo 'int f(); int main() { return f(); }' > fit.c; /usr/bin/gcc fit.c -L. -lfit -o fit
  }
  serve() { "$@" > server.log 2>&1 & trap "kill $!" EXIT; for _ in $(seq 100); do (: < /dev/tcp/127.0.0.1/8094) 2> server.log && break; sleep 0.2; done; }
  web() { serve python -m http.server -b 127.0.0.1 8094; }
  store() { mkdir -p store; echo 1 > store/a.root; echo "all.adminpath $PWD" > xrootd.cfg; serve xrootd -c xrootd.cfg -s pid -p 8094 "$PWD/store" "$@"; }
  URL=root://127.0.0.1:8094/$PWD/store
  export XRD_CONNECTIONRETRY=1 XRD_CONNECTIONWINDOW=2

scenarios:
  - {id: bash-trace, cause: none, run: "script 'set -x; mkdir -p out; echo done > out/error.log; ls out'"}
  - {id: bash-limits, cause: none, run: ulimit -a}
  - {id: bash-time, cause: none, run: time sleep 0.1}
  - {id: python-warning, cause: none, run: "py 'import warnings' 'warnings.warn(\"the limit is exceeded\", DeprecationWarning)' 'print(\"done\")'"}
  - {id: python-unittest, cause: none, run: "py 'import unittest' 'class T(unittest.TestCase):' '  def test_memory_error(self): pass' 'unittest.main(verbosity=2)'"}
  - {id: numpy-warning, cause: none, run: "py 'import numpy' 'print(numpy.log(numpy.zeros(1)))'"}
  - {id: gcc-warning, cause: none, run: "echo 'int main() { int unused; }' > fit.c; /usr/bin/gcc -Wall fit.c"}
  - {id: fortran-note, cause: none, run: "fortran 'real :: x = 0' 'print *, 1 / x' stop; ./fit"}
  - {id: r-warning, cause: none, run: "Rscript -e 'print(as.numeric(\"a\"))'"}
  - {id: java-version, cause: none, run: java -version}
  - {id: tar-listing, cause: none, run: "touch a.txt; tar cvf a.tar $PWD/a.txt"}
  - {id: curl-download, cause: none, run: "echo 1 > a.txt; web; curl -o b.txt http://127.0.0.1:8094/a.txt"}
  - {id: wget-download, cause: none, run: "echo 1 > a.txt; web; wget -O b.txt http://127.0.0.1:8094/a.txt"}
  - {id: rsync-copy, cause: none, run: "touch a.txt; rsync -av --stats a.txt b.txt"}
  - {id: xrdcp-copy, cause: none, run: "store; xrdcp -d 1 --cksum adler32:print $URL/a.root b.root"}
  - {id: xrdfs-stat, cause: none, run: "store; xrdfs 127.0.0.1:8094 stat $PWD/store/a.root"}
  - {id: apptainer-version, cause: none, run: apptainer --version}
  - {id: root-histogram, cause: none, run: "root -l -b -q -e 'TH1F h; h.Print();'"}

  - {id: bash-unknown-command, cause: command-not-found, run: script combine}
  - {id: dash-unknown-command, cause: command-not-found, run: "echo combine > run.sh; dash run.sh"}
  - {id: zsh-unknown-command, cause: command-not-found, run: "echo combine > run.sh; zsh run.sh"}
  - {id: tcsh-unknown-command, cause: command-not-found, run: "echo combine > run.sh; tcsh run.sh"}
  - {id: env-unknown-command, cause: command-not-found, run: "echo '#!/usr/bin/env python2' > fit.py; chmod +x fit.py; script ./fit.py"}
  - {id: bash-crlf, cause: windows-line-endings, run: "printf 'cd .\\r\\n\\r\\nls\\r\\n' > run.sh; bash run.sh"}
  - {id: bash-crlf-loop, cause: windows-line-endings, run: "printf 'for a in 1; do\\r\\n:\\r\\ndone\\r\\n' > run.sh; bash run.sh"}
  - {id: env-crlf, cause: windows-line-endings, run: "printf '#!/usr/bin/env python\\r\\n' > fit.py; chmod +x fit.py; script ./fit.py"}
  - {id: bash-not-executable, cause: permission-denied, run: "touch fit; script ./fit"}
  - {id: bash-other-platform, cause: exec-format, run: "c ''; printf '\\267' | dd of=fit bs=1 seek=18 conv=notrunc status=none; script ./fit"}
  - {id: bash-reads-python, cause: exec-format, run: "printf 'import os\\nprint(os.getcwd())\\n' > fit.py; bash fit.py"}
  - {id: bash-killed, cause: memory-exceeded, run: "script 'sh -c \"kill -KILL \\$\\$\"; true'"}
  - {id: bash-cpu-limit, cause: runtime-exceeded, run: "c 'for (;;);'; script 'ulimit -S -t 1; ./fit; true'"}
  - {id: bash-file-size-limit, cause: disk-exceeded, run: "script 'ulimit -f 1; head -c 1M /dev/zero > a.dat; true'"}
  - {id: mkdir-forbidden, cause: permission-denied, run: script 'mkdir /data'}
  - {id: cp-disk-full, cause: disk-full, run: "echo 1 > a.txt; script 'cp a.txt /dev/full'"}
  - {id: tar-archive-missing, cause: input-missing, run: script 'tar xzf env.tar.gz'}
  - {id: tar-archive-cut-short, cause: transfer-network, run: "head -c 99k /dev/urandom > a; tar czf - a | head -c 50k > env.tar.gz; script 'tar xzf env.tar.gz'"}

  - {id: library-missing, cause: missing-library, run: "linked; script ./fit"}
  - {id: symbol-missing, cause: missing-library, run: "linked; echo > f.c; /usr/bin/gcc -shared f.c -o libfit.so; LD_LIBRARY_PATH=. ./fit"}
  - {id: c-segfault, cause: job-crashed, run: "c '*(int *) 0 = 1;'; script './fit; true'"}
  - {id: c-double-free, cause: job-crashed, run: "c 'void *p = malloc(9); free(p); free(p);'; script './fit; true'"}
  - {id: c-assertion, cause: job-crashed, also_ok: [program-error], run: "c 'assert(0);'; script './fit; true'"}
  - {id: c-illegal-instruction, cause: exec-format, also_ok: [job-crashed], run: "c '__builtin_trap();'; script './fit; true'"}
  - {id: cpp-out-of-memory, cause: memory-exceeded, run: "cpp 'std::vector<char> v(1L << 32);'; script 'ulimit -v 500000; ./fit; true'"}
  - {id: cpp-out-of-range, cause: job-crashed, also_ok: [program-error], run: "cpp 'std::vector<int>().at(1);'; script './fit; true'"}
  - {id: fortran-file-missing, cause: input-missing, run: "fortran \"open(9, file='grid.dat', status='old')\"; ./fit"}
  - {id: fortran-out-of-memory, cause: memory-exceeded, run: "fortran 'real, allocatable :: x(:)' 'allocate(x(2000000000))'; ulimit -v 500000; ./fit"}
  - {id: fortran-segfault, cause: job-crashed, run: "fortran 'real, pointer :: x => null()' 'x = 1'; ./fit"}

  - {id: python-module-missing, cause: python-import, run: "py 'import awkward'"}
  - {id: python-name-missing, cause: python-import, run: "py 'from collections import Mapping'"}
  - {id: python-home-wrong, cause: python-import, run: "PYTHONHOME=$PWD/env python -c pass"}
  - {id: python-file-missing, cause: input-missing, run: "py 'open(\"events.csv\")'"}
  - {id: python-folder-missing, cause: output-path-missing, run: "py 'open(\"out/a.txt\", \"w\")'"}
  - {id: python-forbidden, cause: permission-denied, run: "py 'import os' 'os.makedirs(\"/.cache/fit\")'"}
  - {id: python-disk-full, cause: disk-full, run: "py 'open(\"/dev/full\", \"wb\", 0).write(b\"1\")'"}
  - {id: python-out-of-memory, cause: memory-exceeded, run: "ulimit -v 500000; py 'bytearray(2**32)'"}
  - {id: numpy-out-of-memory, cause: memory-exceeded, run: "py 'import numpy' 'numpy.ones(2**45)'"}
  - {id: python-library-missing, cause: missing-library, run: "py 'import ctypes' 'ctypes.CDLL(\"libcuda.so.1\")'"}
  - {id: python-program-missing, cause: command-not-found, run: "py 'import subprocess' 'subprocess.run([\"combine\"])'"}
  - {id: python-child-crashes, cause: job-crashed, run: "c '*(int *) 0 = 1;'; py 'import subprocess' 'subprocess.run([\"./fit\"], check=True)'"}
  - {id: python-key-error, cause: program-error, run: "py '{}[\"pt\"]'"}
  - {id: r-package-missing, cause: missing-library, also_ok: [python-import], run: "Rscript -e 'library(ape)'"}
  - {id: r-out-of-memory, cause: memory-exceeded, run: "Rscript -e 'numeric(1e13)'"}
  - {id: perl-module-missing, cause: missing-library, also_ok: [python-import], run: "/usr/bin/perl -MBio::Seq -e 1"}
  - {id: java-heap, cause: memory-exceeded, run: "jvm 'byte[] b = new byte[1 << 30];'"}
  - {id: java-library-missing, cause: missing-library, run: "jvm 'System.loadLibrary(\"fit\");'"}
  - {id: mpirun-program-missing, cause: command-not-found, also_ok: [executable-missing], run: mpirun -n 1 fit}
  - {id: mpirun-too-few-cores, cause: cpu-exceeded, run: mpirun -n 999 true}

  - {id: curl-not-found, cause: input-missing, run: "web; curl -fsS http://127.0.0.1:8094/a.root"}
  - {id: curl-refused, cause: transfer-network, run: "curl -sS http://127.0.0.1:8094/a.root"}
  - {id: wget-not-found, cause: input-missing, run: "web; wget http://127.0.0.1:8094/a.root"}
  - {id: wget-refused, cause: transfer-network, run: "wget http://127.0.0.1:8094/a.root"}
  - {id: xrdcp-not-found, cause: input-missing, also_ok: [remote-file-access], run: "store; xrdcp $URL/b.root ."}
  - {id: xrdcp-not-exported, cause: permission-denied, also_ok: [remote-file-access], run: "store; xrdcp root://127.0.0.1:8094//other/a.root ."}
  - {id: xrdcp-forbidden, cause: permission-denied, also_ok: [remote-file-access], run: "store; chmod 0 store/a.root; xrdcp $URL/a.root ."}
  - {id: xrdcp-exists, cause: remote-file-access, run: "store; echo 1 > b.root; xrdcp b.root $URL/a.root"}
  - {id: xrdcp-no-source, cause: output-missing, also_ok: [input-missing], run: "store; xrdcp out.root $URL/out.root"}
  - {id: xrdcp-no-server, cause: remote-file-access, run: "xrdcp $URL/a.root ."}
  - {id: xrdfs-not-found, cause: input-missing, also_ok: [remote-file-access], run: "store; xrdfs 127.0.0.1:8094 ls $PWD/store/run7"}
  - {id: apptainer-image-missing, cause: container-failed, run: apptainer exec fit.sif true}
  - {id: apptainer-not-an-image, cause: container-failed, run: "head -c 9k /dev/zero > fit.sif; apptainer exec fit.sif true"}
  - {id: apptainer-image-forbidden, cause: container-failed, also_ok: [permission-denied], run: "touch fit.sif; chmod 0 fit.sif; apptainer exec fit.sif true"}
  - {id: apptainer-unknown-transport, cause: container-failed, run: "apptainer exec osdf9://lab/fit.sif true"}
  - {id: apptainer-bind-missing, cause: container-failed, run: "mkdir image; apptainer exec --bind /cvmfs9 image true"}
