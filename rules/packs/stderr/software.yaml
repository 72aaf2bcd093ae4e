# What loaders and languages print when a library or a package is not where the job runs.

- id: stderr-library-version
  cause: missing-library
  title: library too old
  priority: error
  beats: stderr-library-missing
  when:
    - text: 'version .?(?P<version>(?-i:[A-Z]{2,}[A-Za-z0-9]*_)[\w.]+).? not (?:found|defined)'
    - text: 'FATAL: kernel too old'
    - text: '(?P<version>(?:GLIBC(?:XX)?|CXXABI)_\d[\d.]*\d)\W? (?:is |was )?(?:not found|missing)'
  summary: The program needs {{ version or "a newer system" }}, which the worker lacks. It was built on a newer system or compiler.
  advice: >
    Run it in a container of the system that it was built on, or set up the same software environment inside the job's
    script. If the job's executable is a system program, call it from a script, or the access point's copy is sent.
  examples:
    match:
      - {text: "./fit: /lib64/libstdc++.so.6: version `CXXABI_1.3.9' not found (required by ./fit)", says: CXXABI_1.3.9}  # glibc
      - "FATAL: kernel too old"  # glibc
      - "./fit: error while loading shared libraries: libCore.so: cannot open shared object file ./fit: /lib64/libc.so.6: version `GLIBC_2.34' not found (required by ./fit)"  # glibc
    no_match:
      - "version 'latest' not found"

- id: stderr-java-too-old
  cause: missing-library
  title: Java too old
  priority: error
  when: {text: 'java\.lang\.UnsupportedClassVersionError'}
  summary: The program was compiled for a newer Java than the one that ran it.
  advice: Send a newer Java along with the job or use a container, or compile with --release for the older one.
  examples:
    match:
      - "java.lang.UnsupportedClassVersionError: Fit has been compiled by a more recent version"  # Java 17

- id: stderr-library-missing
  cause: missing-library
  title: library missing
  priority: error
  when:
    - text: '(?P<library>[\w.+-]+): cannot open shared object file'
      not_text: &disk_failed 'object file: Transport endpoint'
    - text: 'error while loading shared libraries(?:: (?P<library>[\w.+-]+))?'
    - {text: 'cannot open shared object file', not_text: *disk_failed}
    - text:
        any:
          - '(?P<symbol>symbol) lookup error'
          - '\.so[\d.]*: undefined (?P<symbol>symbol)'
          - '(?P<library>lib[\w.+-]+) => not found'
          - 'ld-linux\S*: bad ELF interpreter'
    - text:
        any:
          - '(?:Could not|Cannot|Unable to|Failed to) load (?:the )?(?:dynamic |shared )?library:? .?(?P<library>[\w./+-]*\.so[\d.]*)'
          - 'dyld\S* Library not loaded'
          - 'UnsatisfiedLinkError'
    - text: '(?P<library>\blib[\w.+-]+\.so[\d.]*)\W? (?:is |was )?(?:not found|missing)'
      not_text: {any: ['\bld(?:\.\w+)?: ', 'needed by', 'CMake']}
    - text: 'Error in <\w+::(?:FindDynamicLibrary|DynamicPathName)>: (?P<library>[\w./+-]+).{0,60} does not exist in'
  summary: The program cannot start, because {{ library or "the right version of a shared library" }} is not found where it runs.
  advice: >
    A job does not get your login environment. Set the software up inside the job's script, send the library along
    and add its folder to LD_LIBRARY_PATH, or use a container.
  but:
    if: symbol
    summary: A library was built against another version of a second one than the job loads, and lacks a symbol.
    advice: >
      Install or build the two together, in versions that belong to each other. If it works by hand, ldd on that library shows
      which copy the job loads.
  examples:
    match:
      - text: "./fit: error while loading shared libraries: libgsl.so.25: cannot open shared object file: No such file or directory"  # glibc
        says: libgsl.so.25
      - text: "Error in <TUnixSystem::FindDynamicLibrary>: libHist[.so | .dll] does not exist in /usr/lib"  # ROOT 6.38
        says: libHist
      - "./fit: symbol lookup error: /opt/lib/libfit.so: undefined symbol: _ZN3Fit3runEv"  # glibc
      - "libCore.so => not found"  # glibc
      - "java.lang.UnsatisfiedLinkError: no fit in java.library.path"  # Java
      - libLotMan.so not found in any of the known paths  # Pelican: lotman_linux.go
      - "./fit: /lib/ld-linux.so.2: bad ELF interpreter: No such file or directory"  # bash on Red Hat
      - "Could not load dynamic library 'libcudnn.so.8'"  # TensorFlow
      - "dyld[412]: Library not loaded: libfit.dylib"  # macOS
    no_match:
      - "/usr/bin/ld: warning: libHist.so not found"
      - "libCore.so: cannot open shared object file: Transport endpoint is not connected"
      - "warning: libfit.so, needed by libCore.so not found"
      - "CMake Error: libfit.so not found"

- id: stderr-python-module
  cause: python-import
  title: Python module missing
  priority: error
  when:
    - text: '-packages/(?P<needer>\w+)[^"]*", line \d+, in \S+ (?:import|from) [^:"]{1,200}Error: No module named ''(?P<module>\w+)'''
    - text: 'Error while finding module specification for ''(?P<path>[^'']+)\.py'''
    - text: 'File "(?P<script>/(?:\w?home\d?|afs|eos|nfs|gpfs)/[^"]+)", line \d+, in \S+ (?:import|from) [^:"]{1,200}Error: No module named ''(?P<module>\w+)'''
    - text: '(?:Error|python[\d.]*): No module named ''?(?P<module>[\w.]+)'
    - text: 'ImportError: cannot import name ''?(?P<name>\w+)''?(?: from (?P<circular>partially initialized module )?''(?P<module>[\w.]+))?'
    - text:
        any:
          - '(?P<path>python[\d.]*: No module named /)'
          - '(?P<path>Error while finding module specification for ''/)'
    - text: 'Error importing (?P<module>\w+): you should not try to (?P<source_tree>import) \w+ from'
    - text: 'Missing (?P<needer>optional) dependency ''(?P<module>[\w.-]+)'''
    - text: 'ImportError: (?P<relative>attempted relative import)'
    - text:
        any:
          - 'ModuleNotFoundError'
          - 'ImportError: (?:cannot|dynamic|DLL|Unable|numpy|Failed|Missing|attempted|bad magic|Error importing|Could not|can.t|this platform)'
          - 'No module named .?\w'
          - '(?P<itself>Could not find platform) independent libraries'
          - '(?P<itself>Fatal Python error): (?:init_fs_encoding|Py_Initialize|initfsencoding)'
          - 'pkg_resources\.DistributionNotFound'
          - 'PackageNotFoundError: No package metadata'
          - '(?P<built>module compiled against A[BP]I version)'
          - '(?P<built>numpy\.(?:dtype|ndarray|ufunc) size changed)'
          - '(?P<built>compiled using NumPy 1\.x cannot be run)'
      not_text:
        - 'Warning: .{0,60}No module named'
        - 'except \(?ModuleNotFoundError'
  summary: Python cannot import {{ module or "a module" }} in the environment where it ran.
  advice: >
    {% set top = (module or '').split('.')[0] %}
    {% if module in ("encodings", "site") %}That is part of Python itself: PYTHONHOME points at another installation, or
    this one was moved. Unset PYTHONHOME in the job's script.
    {% elif top in (
      "numpy", "scipy", "pandas", "matplotlib", "seaborn", "sklearn", "skimage", "torch", "torchvision", "tensorflow", "keras",
      "jax", "transformers", "datasets", "xgboost", "numba", "h5py", "yaml", "tqdm", "requests", "cv2", "PIL", "Bio", "astropy",
      "ROOT", "uproot", "awkward", "coffea", "htcondor", "pip", "setuptools") %}
    {% if top != module %}The job's {{ top }} is incomplete, or of another version than your code or your saved files were made with.
    Install that version afresh, before you submit and not from several jobs at once.
    {% else %}It is a package, so install it for the job: for lines to copy, ask me how to install a Python package. If it imports by
    hand, the job runs another Python: activate your environment in the job's script.{% endif %}
    {% elif module and top != module %}If {{ top }} is your own, check that it has that module, and
    {{ 'put the folder above it on PYTHONPATH' if elsewhere else 'send its whole folder along' }}. If it is a package, install the
    version that your code or your saved files were made with.
    {% else %}
    {% if module and not module.startswith('_') %}If {{ module }}.py is yours,
    {% if script and '/dir_' not in script %}put it in {{ script|dirname }}, where the script runs from, or put its folder on PYTHONPATH.
    {% elif elsewhere %}put its folder on PYTHONPATH.
    {% else %}add transfer_input_files = {{ module }}.py above queue, or add it to that line after a comma.{% endif %}
    If it is a package, install{% else %}Try the import by hand, with the Python that the job runs. Install{% endif %}
    it in the job's environment or container, and activate that in the job's script. For lines to copy, ask me how to install a Python
    package.{% endif %}
  but:
    - if: circular
      summary: Python cannot import {{ name }} from {{ module }}, which is itself still being imported.
      advice: Two modules import each other, or a file of yours has the name of a package that it imports.
    - if: name
      summary: Python found {{ module or "the module" }}, but it has no {{ name }}.
      advice: Check the name, and that the job gets the version of that module which your code was written for.
    - if: built
      summary: A Python package was built for another version of NumPy than the one that the job has.
      advice: Install both afresh in one environment, or pin NumPy to the version that the package needs.
    - if: path
      summary: Python was given a path where it takes the name of a module.
      advice: Run the file as python FILE.py, without -m.
    - if: module and module.startswith('__')
      advice: That is no package to install. A saved object names it, so load that file with the tool that wrote it.
    - if: itself
      summary: Python cannot start, because it does not find its own library.
      advice: >
        PYTHONHOME points at another installation, or this one was moved or is incomplete. Unset PYTHONHOME in the job's
        script, or make the environment anew.
    - if: needer
      advice: >
        A package that the job uses needs it. Install it in the same environment or container as that package. If it works
        by hand, it may be in your ~/.local, which a job often does not see.
    - if: source_tree
      advice: >
        Python found a copy of it whose compiled parts do not load. Take any folder of that name out of the job's folder and
        PYTHONPATH, or install it afresh with the Python that the job runs.
    - if: relative
      summary: A file that imports relative to its package was run as a script.
      advice: Run it as python -m PACKAGE.MODULE, from the folder above the package.
  examples:
    match:
      - {text: "Error importing numpy: you should not try to import numpy from its source directory", says: import numpy}  # NumPy: __init__.py
      - {text: "Missing optional dependency 'openpyxl'.", says: import openpyxl}  # pandas: _optional.py
      - {text: "/usr/bin/python3: No module named /home/ana/fit", says: without -m}  # Python 3.11
      - {text: "python3: Error while finding module specification for '/home/ana/fit.py'", says: without -m}  # Python 3.11
      - {text: "python3: Error while finding module specification for 'fit.py' (ModuleNotFoundError: No module named 'fit')", says: without -m}  # Python 3.11
      - {text: "File \"/home/ana/run/fit.py\", line 1, in <module> import cuts ModuleNotFoundError: No module named 'cuts'", says: put it in /home/ana/run}  # Python 3.11
      - {text: "ImportError: attempted relative import with no known parent package", says: python -m}  # Python 3.11
      - {text: "ImportError: cannot import name 'fit' from partially initialized module 'tools'", says: import each other}  # Python 3.11
      - {text: "ModuleNotFoundError: No module named 'awkward'", says: awkward}  # a public report
      - {text: "ModuleNotFoundError: No module named 'helpers'", says: transfer_input_files = helpers.py above queue}  # Python 3.11
      - {text: "ModuleNotFoundError: No module named 'encodings'", says: PYTHONHOME}  # a public report
      - {text: "ImportError: cannot import name 'fit' from 'tools'", says: "tools, but it has no fit"}  # Python
      - "Could not find platform independent libraries <prefix>"  # Python
      - "Fatal Python error: init_fs_encoding: failed to get the Python codec of the filesystem encoding"  # Python
      - "pkg_resources.DistributionNotFound: The 'fit' distribution was not found"  # setuptools: pkg_resources
      - "importlib.metadata.PackageNotFoundError: No package metadata was found for fit"  # Python: importlib.metadata
      - "ValueError: numpy.dtype size changed, may indicate binary incompatibility."  # NumPy: troubleshooting-importerror.rst
      - text: 'File "/env/lib/python3.11/site-packages/hist/axis.py", line 2, in <module> import boost ModuleNotFoundError: No module named ''boost'''  # Python 3.11
        says: that the job uses needs it
      - A module that was compiled using NumPy 1.x cannot be run in NumPy 2.0.0 as it may crash.  # NumPy: troubleshooting-importerror.rst
      - "RuntimeError: module compiled against API version 0x10 but this version of numpy is 0xe"  # NumPy 1
    no_match:
      - "plot.py:3: UserWarning: falling back to Agg: No module named 'tkinter'"
      - "except ModuleNotFoundError: pass"

- id: stderr-python-import-failed
  cause: python-import
  title: Python import failed
  priority: report
  confidence: guess
  when: {text: '(?-i:\bImportError): \S', not_text: 'except ImportError:'}
  summary: Python could not import something, most often because a package is absent or of the wrong version where it ran.
  check: Try the import by hand in the environment that the job uses. A job has to set that up inside its script.
  examples:
    match:
      - "ImportError: matplotlib is required for plotting when the default backend \"matplotlib\" is selected."  # pandas
    no_match:
      - "try: import ujson except ImportError: import json"

- id: stderr-conda-not-active
  cause: python-import
  title: conda environment not activated
  priority: symptom
  confidence: guess
  when:
    - text: {any: ['Could not find conda environment: (?P<name>\S+)', 'Not a conda environment: (?P<other>\S+)']}
    - text:
        any:
          - 'shell has not been properly configured to use ''conda (?:de)?activate'
          - 'Run ''conda init'' before ''conda (?:de)?activate'
  summary: >
    {% if name or other %}There is no conda environment {{ name or other }} where the script ran{% else %}The script's shell
    cannot run conda activate{% endif %}, so what follows lacks that environment's programs and packages.
  check: >
    {% if name or other %}conda env list shows the right name and path.{% else %}A job does not read your .bashrc. Start
    the script with #!/bin/bash, and source conda's etc/profile.d/conda.sh first.{% endif %} If the worker does not
    see your home, send the environment along with conda-pack, or use a container.
  examples:
    match:
      - {text: "EnvironmentNameNotFound: Could not find conda environment: fit", says: environment fit}  # conda: exceptions.py
      - "CondaError: Run 'conda init' before 'conda activate'"  # conda: main_mock_activate.py
      - "EnvironmentLocationNotFound: Not a conda environment: /home/ana/env"  # conda: exceptions.py
      - "CommandNotFoundError: Your shell has not been properly configured to use 'conda activate'."  # conda: exceptions.py

- id: stderr-language-package
  cause: missing-library
  title: package missing
  priority: symptom
  when:
    - text: {any: ['there is no package called ''?(?P<package>[\w.]+)', 'Can''t locate (?P<module>\S+\.pm) in @INC']}
    - text: 'Error.{0,200}package ''(?P<package>[\w.]+)'' (?:required by \S+ could not be found|was (?:installed|built) (?:before|by an) R)'
    - text: 'namespace ''(?P<package>[\w.]+)'' \S+ is (?:already|being) loaded, but'
    - text: 'ArgumentError: Package (?P<package>\w+) (?:\S+ )?(?:not found in current path|is required but does not seem to be installed)'
  summary: The package {{ package or module }} is not installed, or not in a version that fits, where the program ran.
  advice: Send it along with the job and add it to the search path, or use a container that has it.
  examples:
    match:
      - "Error in library(ape) : there is no package called 'ape'"  # R 4.6
      - {text: "Error: package 'ape' required by 'phytools' could not be found", says: package ape}  # R 4.6
      - {text: "ERROR: LoadError: ArgumentError: Package CSV not found in current path.", says: CSV}  # Julia
      - "Can't locate Bio/Seq.pm in @INC (you may need to install the Bio::Seq module)"  # Perl
      - "namespace 'rlang' 1.0.6 is already loaded, but >= 1.1.0 is required"  # R
