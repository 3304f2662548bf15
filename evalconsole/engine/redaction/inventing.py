"""Made-up values for placeholders: well formed, nobody's own, and the same each time."""

from stdnum import iban, luhn

from evalconsole.engine.redaction.masking import PLACEHOLDER


def invented(placeholder: str, *, is_number: bool = False) -> str:
    match = PLACEHOLDER.fullmatch(placeholder)
    if not match:
        raise ValueError(f"{placeholder} is not a placeholder")
    kind, number = match[1], int(match[2])
    if kind == "PHONE":  # 555-0100 to 555-0199 are kept for fiction
        return f"+1 {202 + number // 100 % 700} 555 01{number % 100:02}"
    if kind == "CARD":
        digits = f"424242{number:09}"
        digits += luhn.calc_check_digit(digits)
        return " ".join(digits[start : start + 4] for start in range(0, 16, 4))
    if is_number or kind == "ID":
        return str(900_000_000 + number)
    if kind == "IBAN":
        account = f"WEST123456{number % 10**8:08}"
        return str(iban.format(f"GB{iban.calc_check_digits(f'GB00{account}')}{account}"))
    return f"pat{number}@example.com" if kind == "EMAIL" else f"{kind.lower()}-value-{number}"
