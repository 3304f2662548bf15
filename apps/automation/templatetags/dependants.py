from typing import Any

from django import template
from django.db.models import Model, QuerySet

from apps.agents.models import Agent
from apps.automation.references import dependants_of
from apps.cases.models import TestCase
from evalconsole.engine.common.wording import counted, listed

register = template.Library()


@register.inclusion_tag("components/dependants.html")
def dependants(row: Model) -> dict[str, Any]:
    return {"sentences": list(dependants_of(row))}


@register.inclusion_tag("components/dependants.html")
def dependants_of_cases(agent: Agent, cases: QuerySet[TestCase]) -> dict[str, Any]:
    """A tag goes with its last test case."""
    left = set(agent.tags.filter(cases__in=agent.cases.exclude(pk__in=cases)).values_list("name", flat=True))
    named = ((one, one.definition.tags + one.definition.exclude_tags) for one in agent.schedules.all())
    needing = ((one, tag) for one, tags in named for tag in tags if tag not in left)
    return {
        "sentences": [
            f"The schedule “{one}” needs the tag “{tag}”, which no test case will have." for one, tag in needing
        ]
    }


@register.inclusion_tag("components/dependants.html")
def dependants_of_member(agent: Agent, noun: str, name: str) -> dict[str, Any]:
    setting = (one for one in agent.environments.all() if noun == "variable" and name in one.variables)
    sentences = [f"The environment “{one}” sets it." for one in setting]
    if cases := [case for case, used in agent.cases.values_list("name", "names_used") if name in used.get(noun, [])]:
        sentences.append(f"{counted(len(cases), 'test case')} ({listed(cases)}) will expect a {noun} that is gone.")
    return {"sentences": sentences}
