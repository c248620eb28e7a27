import sys
from pathlib import Path

# recipes/ is not part of the installed package.
sys.path.append(str(Path(__file__).parents[2]))
