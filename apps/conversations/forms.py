import phonenumbers
from django import forms

from evalconsole.engine.common.patterns import pattern_problem
from evalconsole.engine.redaction import Rules

MOST_PATTERNS = 50


def _regions() -> list[tuple[str, str]]:
    codes = sorted(phonenumbers.SUPPORTED_REGIONS)
    return [(code, f"{code} (+{phonenumbers.country_code_for_region(code)})") for code in codes]


class RulesForm(forms.Form):
    region = forms.ChoiceField(
        label="Home country", choices=_regions, help_text="For phone numbers written without a country code."
    )
    patterns = forms.CharField(
        label="Your own patterns",
        required=False,
        widget=forms.Textarea({"rows": 3, "class": "mono", "spellcheck": "false", "dir": "ltr"}),
        help_text=r"One regular expression a line, such as MEM-\d{6}. Begin with (?i) to ignore case.",
    )
    sample = forms.CharField(
        label="Try it",
        required=False,
        max_length=5000,
        widget=forms.Textarea({"rows": 2, "placeholder": "Type a message to see what is masked. It is not stored."}),
    )

    def clean_patterns(self) -> list[str]:
        lines = [line.strip() for line in self.cleaned_data["patterns"].splitlines()]
        if sum(map(bool, lines)) > MOST_PATTERNS:
            raise forms.ValidationError(f"Use at most {MOST_PATTERNS} patterns.")
        problems = [(number, pattern_problem(line)) for number, line in enumerate(lines, start=1)]
        if errors := [f"Line {number}: {problem}." for number, problem in problems if problem]:
            raise forms.ValidationError(errors)
        return list(filter(None, lines))

    @property
    def rules(self) -> Rules:
        return Rules(region=self.cleaned_data["region"], patterns=self.cleaned_data["patterns"])


class RedactionForm(RulesForm):
    enabled = forms.BooleanField(
        label="Mask personal data in uploaded and posted conversations",
        required=False,
        help_text="E-mail addresses, phone, card and account numbers, national ids, passwords and your own patterns.",
    )
    chats = forms.BooleanField(
        label="Also in the simulator’s chats", required=False, help_text="Audio runs then keep no recordings."
    )
    mask_stored = forms.BooleanField(
        label="Also mask the conversations that are stored already",
        required=False,
        help_text="This cannot be undone. Test cases and results are not changed.",
    )
    revision = forms.IntegerField(widget=forms.HiddenInput)
