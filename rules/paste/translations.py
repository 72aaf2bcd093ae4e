"""With getenv = true a job inherits its owner's language, and bash and the C library answer in it."""

import re

# German, Spanish, French, Italian and Portuguese, from the message catalogues of glibc and bash.
_TRANSLATIONS = {
    "No such file or directory": (
        "Datei oder Verzeichnis nicht gefunden",
        "No existe el fichero o el directorio",
        "Aucun fichier ou dossier de ce type",
        "File o directory non esistente",
        "Arquivo ou diretório inexistente",
    ),
    "Permission denied": (
        "Keine Berechtigung",
        "Permiso denegado",
        "Permission non accordée",
        "Permesso negato",
        "Permissão negada",
    ),
    "command not found": (
        "Kommando nicht gefunden",
        "orden no encontrada",
        "commande introuvable",
        "comando non trovato",
        "comando não encontrado",
    ),
    "Segmentation fault": (
        "Speicherzugriffsfehler",
        "Violación de segmento",
        "Erreur de segmentation",
        "Errore di segmentazione",
        "Falha de segmentação",
    ),
    "Illegal instruction": (
        "Ungültiger Maschinenbefehl",
        "Instrucción ilegal",
        "Instruction non permise",
        "Istruzione non consentita",
        "Instrução ilegal",
    ),
    "Killed": ("Getötet", "Terminado (killed)", "Processus arrêté", "Ucciso", "Morto"),
    "Aborted": ("Abgebrochen", "Abortado", "Abandon", "Annullato"),
}
_ENGLISH = {words: english for english, translations in _TRANSLATIONS.items() for words in translations}
_MESSAGE = re.compile(
    r"(:|: {1,9}\d{1,10}|\[Errno \d{1,3}\]) (" + "|".join(map(re.escape, _ENGLISH)) + r")(?=[.:]|  | \(|$)"
)
_LINE = re.compile(r": (?:Zeile|línea|ligne|riga|linha) (\d{1,9}) ?:")


def in_english(text: str) -> str:
    """Only where such a message stands in an error, so a person's own words stay."""
    if not any(words in text for words in _ENGLISH):
        return text
    return "\n".join(map(_line_in_english, text.split("\n")))


def _line_in_english(line: str) -> str:
    english = _MESSAGE.sub(lambda found: f"{found[1]} {_ENGLISH[found[2]]}", line)
    return line if english == line else _LINE.sub(r": line \1:", english).replace(" : ", ": ")
